import { expect, test } from 'vitest';
import { zipOf, zipWith } from '../../support/zip.ts';
import { read } from './support.ts';

test('a late Canvas resubmission is graded for its user, under its own name', async () => {
  const { of } = await read(zipWith({ 'doejane_LATE_12_345_main-2.ts': 'one' }));
  expect(of[12]).toMatchObject({
    student: { id: '12', name: 'doejane', late: true },
    source: { name: '12', files: [{ key: 'main.ts', path: 'main.ts', raw: 'one' }] },
  });
});

test('Canvas names of every kind', async () => {
  const { found, students, notes } = await read(
    zipWith({
      'a_one_late_11_901_hw_2_3_final.ts': '',
      '学生二_12_902_解答.ts': '',
      'LATE_anon_x7Ab2_903_main.ts': '',
      'four_14_text.html': '<p>',
      'five_LATE_15_link.html': '<p>',
      'six_16_906_hw-1.zip': await zipOf({ 'hw/main.ts': '', '__MACOSX/hw/._main.ts': '' }),
      'six_16_907_report.pdf': '',
      '_17_908_main.ts': '',
    }),
  );
  expect(found).toEqual({
    11: 'hw_2_3_final.ts',
    12: '解答.ts',
    x7Ab2: 'main.ts',
    14: 'no-solution',
    15: 'no-solution',
    16: 'hw/main.ts',
    17: 'main.ts',
  });
  expect(students.filter(({ late }) => late).map(({ id }) => id)).toEqual(['x7Ab2', '11', '15']);
  expect(notes[14]).toContain('entered in the browser');
});

test("Canvas's suffixes are undone so that imports work, and a student's own are kept", async () => {
  const { found } = await read(
    zipWith({
      'one_1_901_main-1.ts': "import './board.js'; import './part-1'; import './part-2'; require('./moves.json')",
      'one_1_902_board-3.ts': '',
      'one_1_903_part-1.ts': '',
      'one_1_904_part-2-1.ts': '',
      'one_1_905_moves-1.json': '[]',
    }),
  );
  expect(found).toEqual({ 1: 'main.ts board.ts part-1.ts part-2.ts moves.json' });
});

test.each([
  ['math-1.util.ts', 'math.util'],
  ['math.util-1.ts', 'math.util'],
  ['math.2-3.util.ts', 'math.2.util'],
  ['math-0a1b2c3d-0000-4000-8000-0123456789ab.util.ts', 'math.util'],
])('Canvas renamed %s from %s.ts', async (uploaded, name) => {
  const { found } = await read(zipWith({ 'one_1_901_main-1.ts': `import './${name}'`, [`one_1_902_${uploaded}`]: '' }));
  expect(found).toEqual({ 1: `main.ts ${name}.ts` });
});

test('two versions of one Canvas file are for the teacher to settle', async () => {
  const zip = await zipWith({ 'one_1_901_main.ts': 'old', 'one_1_902_main-1.ts': 'new' });
  expect((await read(zip)).of[1]).toMatchObject({ status: 'ambiguous', candidates: ['main-1.ts', 'main.ts'] });
  expect((await read(zip, '1=main-1.ts')).of[1].source.files[0].raw).toBe('new');
});

test('of two Canvas uploads with one name, the later is graded', async () => {
  const { of } = await read(zipWith({ 'one_1_99_main.ts': 'old', 'one_LATE_1_100_main.ts': 'new' }));
  expect(of[1]).toMatchObject({ student: { late: true }, source: { files: [{ raw: 'new' }] } });
});

test("a file name cannot pass for another student's label", async () => {
  const { found } = await read(zipWith({ 'one_1_901_x_2_assignsubmission_file_main.ts': '', 'two_2_902_a.ts': '' }));
  expect(found).toEqual({ 1: 'x_2_assignsubmission_file_main.ts', 2: 'a.ts' });
});

test('dates in plain names are not taken for one Canvas id', async () => {
  const { found } = await read(zipWith({ 'one_2024_01_hw.ts': '', 'two_2024_01_hw.ts': '' }));
  expect(Object.keys(found)).toEqual(['one_2024_01_hw', 'two_2024_01_hw']);
});

test('Moodle, in folders and flat', async () => {
  const { found, of } = await read(
    zipWith({
      'Same Name_101_assignsubmission_file/src/main.ts': "import '../lib/board'",
      'Same Name_101_assignsubmission_file/lib/board.ts': '',
      'Same Name_101_assignsubmission_onlinetext/onlinetext.html': '',
      'Same Name_102_assignsubmission_file_/hw-1.ts': '',
      'Étudiant Trois_103_assignsubmission_file_main.ts': "import './board'",
      'Étudiant Trois_103_assignsubmission_file_board.ts': '',
      '. Four_104_assignsubmission_file/hw.zip': await zipOf({ 'main.js': '' }),
      'Five_105_assignsubmission_onlinetext_/onlinetext.html': '',
      'Default group_assignsubmission_file/main.ts': '',
    }),
  );
  expect(found).toEqual({
    101: 'src/main.ts lib/board.ts',
    102: 'hw-1.ts',
    103: 'main.ts board.ts',
    104: 'main.js',
    105: 'no-solution',
    'Default group': 'main.ts',
  });
  expect(of[103].student.name).toBe('Étudiant Trois');
});

test("Blackboard's latest attempt is graded, and receipts give names", async () => {
  const { found, of, notes } = await read(
    zipWith({
      'Lab_1_s_01_attempt_2026-03-01-10-00-00.txt': 'Name: Student One (s_01)\r\nAssignment: Lab_1\r\n',
      'Lab_1_s_01_attempt_2026-03-01-10-00-00_old.ts': '',
      'Lab_1_s_01_attempt_2026-03-02-09-00-00_new.ts': '',
      'Lab_1_42_attempt_2026-03-01-10-00-00_main.ts': '',
      'Lab_1_s03_attempt_2026-03-01-10-00-00.txt': '',
    }),
  );
  expect(found).toEqual({ s_01: 'new.ts', 42: 'main.ts', s03: 'no-solution' });
  expect(of.s_01.student.name).toBe('Student One');
  expect(notes.s_01).toContain('latest of 2 attempts');
});

test("sections' downloads side by side are not graded as two students", async () => {
  const section = await zipOf({ 'one_1_901_main.ts': '', 'two_2_902_hw.ts': '' });
  const { found, notes } = await read(zipWith({ 'a.zip': section, 'b.zip': section }));
  expect(found).toEqual({ a: 'unreadable', b: 'unreadable' });
  expect(notes.a).toContain('whole class');
});
