import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readClass } from '../../../harness/grade/intake/read-class.ts';
import { folderWith } from '../../support/cli.ts';
import { TAMPER, zipOf, zipWith } from '../../support/zip.ts';
import { read } from './support.ts';

describe.each([
  ['a folder', folderWith],
  ['a zip', zipWith],
])('in %s', (_, classOf) => {
  test('a file, folder, repository or zip is a student, and nobody drops out', async () => {
    const { found, notes, warnings } = await read(
      classOf({
        's1.ts': '',
        's1.pdf': '',
        's2/hw.js': "require('./data'); require('./table')",
        's2/data/index.json': '1',
        's2/table.json': '1',
        's3/.git/hooks/main.js': '',
        's3/node_modules/x/index.js': '',
        's3/src/main.ts': '',
        's3/src/main.test.ts': '',
        's3/dist/main.js': '',
        's4.ZIP': await zipOf({ 'hw.zip': await zipOf({ 'main.ts': '' }) }),
        's5.pdf': '',
        's6/node_modules/x/index.js': '',
        's7.tar.gz': '',
        's8/hw.rar': '',
        's.d.ts': '',
        'README.md': '',
        '.DS_Store': '',
      }),
    );
    expect(found).toEqual({
      s1: 's1.ts',
      s2: 'hw.js data/index.json table.json',
      s3: 'src/main.ts',
      s4: 'main.ts',
      s5: 'no-solution',
      s6: 'no-solution',
      s7: 'unreadable',
      s8: 'unreadable',
      's.d': 's.d.ts',
    });
    expect(notes).toMatchObject({ s3: '', s5: 'No program among s5.pdf.', s8: expect.stringContaining('only .zip') });
    expect(warnings).toEqual(['README.md belongs to no student, and was left out.']);
  });

  test.each([
    [['week 1/all/s1.ts', 'week 1/all/s2.ts', 'week 1/roster.csv'], 's1 s2'],
    [['hw/s1/main.ts', 'hw/s2/main.ts'], 's1 s2'],
    [['hw/one_1_901_main.ts'], '1'],
    [['submissions/s1/main.ts'], 's1'],
    [['submissions/s1.ts', 'submissions/s2.ts', 's3.pdf'], 's1 s2 s3'],
    [['s1/a.ts', 's1/b.ts', 's2.pdf'], 's1 s2'],
    [['s1/hw.ts'], 's1'],
    [['s1/main.ts', 's1/board.ts'], 's1'],
    [['s1/src/hw.ts', 's1/src/board.ts', 's1/package.json'], 's1'],
    [['s1/hw/src/hw.ts', 's1/hw/test/hw.test.ts'], 's1'],
    [['One_7_assignsubmission_file/a.ts', 'One_7_assignsubmission_file/b.ts'], '7'],
  ])('wrappers: %j holds %s', async (paths, ids) => {
    const { found } = await read(classOf(Object.fromEntries(paths.map((path) => [path, '']))));
    expect(Object.keys(found).join(' ')).toBe(ids);
  });

  test('a zip can be a wrapper too', async () => {
    const { found } = await read(classOf({ 'download.zip': await zipOf({ 's1.ts': '', 's2.ts': '' }) }));
    expect(found).toEqual({ s1: 's1.ts', s2: 's2.ts' });
  });

  test("a source never includes another student's file", async () => {
    const { found } = await read(
      classOf({
        's1.ts': "import './s2'; import './s3/hw'",
        's2.ts': '',
        's3/hw.ts': "import '../s2'; import '../s1'",
        'four_4_904_main.ts': "import './five_5_905_hw'; import './hw'",
        'five_5_905_hw.ts': '',
      }),
    );
    expect(found).toEqual({ s1: 's1.ts', s2: 's2.ts', s3: 'hw.ts', 4: 'main.ts', 5: 'hw.ts' });
  });

  test('namesakes stay apart', async () => {
    const { found, warnings } = await read(classOf({ 's1.ts': '', 's1/a.ts': '', '7.ts': '', 'one_7_901_b.ts': '' }));
    expect(found).toEqual({ s1: 'a.ts', 's1.ts': 's1.ts', 7: 'b.ts', '7 (2)': '7.ts' });
    expect(warnings).toHaveLength(3);
  });
});

test('the one real file beside __MACOSX is graded', async () => {
  const { found } = await read(zipWith({ 'hw/main.ts': '', '__MACOSX/hw/._main.ts': '\0' }));
  expect(found).toEqual({ hw: 'main.ts' });
});

test('names as Windows and macOS write them', async () => {
  const unflagged = (content) => ({ content, tamper: TAMPER.noUtf8Flag });
  const { found } = await read(
    zipWith([
      ['s1\\src\\main.ts', ''],
      ['./s2/main.ts', ''],
      ['Ученик/main.ts', unflagged("import './größe'")],
      ['Ученик/größe.ts'.normalize('NFD'), unflagged('')],
      [Buffer.from('\x82l\x8ave.ts', 'latin1'), unflagged('')],
    ]),
  );
  expect(found).toEqual({ s1: 'src/main.ts', s2: 'main.ts', Ученик: 'main.ts größe.ts', élève: 'élève.ts' });
});

describe('entry files', () => {
  const files = Object.fromEntries(
    ['s1/a.ts', 's1/b.ts', 's2/x/a.ts', 's2/b.ts', '=3/c.ts', '=3/main.ts'].map((path) => [
      path,
      `process.stdin; // ${path}`,
    ]),
  );

  test('candidates are listed, and a program that was passed over is noted', async () => {
    const { of, notes } = await read(folderWith(files));
    expect(of.s2).toMatchObject({ status: 'ambiguous', candidates: ['b.ts', 'x/a.ts'] });
    expect(notes['=3']).toBe('main.ts was graded, not c.ts.');
  });

  test("a student's own choice beats the one for everyone", async () => {
    const { found } = await read(folderWith(files), 'a.ts', 's1=b.ts', '=3=c.ts');
    expect(found).toEqual({ s1: 'b.ts', s2: 'x/a.ts', '=3': 'c.ts' });
  });

  test.each(['z.ts', 's1=z.ts', 's9=a.ts', 's1=../s2/b.ts'])('--entry %s is refused', async (entry) => {
    await expect(read(folderWith(files), entry)).rejects.toMatchObject({ name: 'InputError' });
  });
});

test.each([
  ['missing', /does not exist/],
  ['broken.zip', /Cannot read .*broken\.zip/],
  ['empty', /holds no submissions/],
])('a class that is %s is refused', async (name, message) => {
  const folder = folderWith({ 'broken.zip': 'no', 'empty/.keep': '' });
  await expect(read(join(folder, name))).rejects.toThrow(message);
});

test('an interrupted reading gives no partial class', async () => {
  await expect(readClass(folderWith({ 's1.ts': '' }), { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});
