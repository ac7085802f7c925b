import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { ECHO, expectRefusal } from '../support/judging.ts';

const cases = (...names) =>
  Object.fromEntries(names.flatMap((name, at) => ['in', 'out'].map((end) => [`p/${name}.${end}`, `${at + 1}\n`])));
const UP_TO_TWO = "console.log(Math.min(2, Number(require('fs').readFileSync(0, 'utf8'))))";
const assignment = (terms, points = 10) => `problems: [{ problem: ./p, points: ${points} }]\n${terms}\n`;
const LATE = 'late: { percentPerDay: 10 }';
const GRADE = ['class', '--unconfined', '--out', 'out'];

async function marksOf(files, ...args) {
  const folder = folderWith(files);
  const { report } = await tiltyardJson(folder, ['grade', 'a.yaml' in files ? 'a.yaml' : './p', ...GRADE, ...args]);
  return { ...report, read: (path) => readFileSync(join(folder, 'out', path), 'utf8') };
}

test("two cases of three are two thirds of the points, on the assignment's scale and on the roster's", async () => {
  const files = { ...cases(1, 2, 3), 'class/s1.js': UP_TO_TWO, 'r.csv': 'id\ns1\n' };
  expect((await marksOf({ ...files, 'a.yaml': assignment('', 3000) })).students[0].score).toBe(2000);
  const { students, read } = await marksOf(
    { ...files, 'a.yaml': assignment('', 1) },
    '--roster',
    'r.csv',
    '--points',
    '3000',
  );
  expect([students[0].score, read('upload-r.csv')]).toEqual([0.67, 'id,Score\ns1,2000\n']);
  expect(read('feedback/s1.html')).not.toContain('2010');
});

test('a student who fails a sample and has full marks is listed', async () => {
  const folder = folderWith({
    ...cases('secret/1', 'secret/2', 'sample/1'),
    'class/s1.js': UP_TO_TWO,
    'class/s2.js': ECHO,
  });
  const { stdout } = await tiltyard(folder, ['grade', './p', ...GRADE]);
  expect(stdout).toMatch(
    /For you to look at\n! s1\n +Has full marks, but fails a sample \(WA\) that costs no points.\n\n/,
  );
});

test("a deadline's offset serves only where no change of the clocks could alter the penalty", async () => {
  const files = (submitted, zone = '') => ({
    ...cases(1),
    'class/s1.js': ECHO,
    'times.csv': `id,submitted\ns1,${submitted}\n`,
    'a.yaml': assignment(`due: 2026-03-07T23:59:00-05:00\n${LATE}\nadjustments: times.csv\n${zone}`),
  });
  const doubtful = '2026-03-09T00:30:00-04:00';
  expectRefusal(
    await tiltyard(folderWith(files(doubtful)), ['grade', 'a.yaml', ...GRADE]),
    'clocks change',
    'timeZone:',
  );
  expect((await marksOf(files(doubtful, 'timeZone: America/New_York'))).students[0].score).toBe(8);
  expect((await marksOf(files('2026-03-07 23:58'))).students[0].score).toBe(10);
});

test('a machine on UTC lends no zone to a deadline that is compared with a time in a stated one', async () => {
  const run = async (submitted, TZ, zone = '') => {
    const folder = folderWith({
      ...cases(1),
      'class/s1.js': ECHO,
      'times.csv': `id,submitted\ns1,${submitted}\n`,
      'a.yaml': assignment(`due: 2026-02-01 23:59\n${LATE}\nadjustments: times.csv\n${zone}`),
    });
    return tiltyard(folder, ['grade', 'a.yaml', ...GRADE, '--json'], { env: { TZ } });
  };
  const score = async (...args) => JSON.parse((await run(...args)).stdout).students[0].score;
  const evening = '2026-02-01T22:00:00-05:00';
  expect(await run(evening, 'UTC')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('timeZone:') });
  expect(await score(evening, 'America/New_York')).toBe(10);
  expect(await score(evening, 'UTC', 'timeZone: UTC')).toBe(9);
  expect(await score('2026-02-02 01:00', 'UTC')).toBe(9);
});

test("under a late policy, neither Moodle's bare download nor a missing git history puts work in time", async () => {
  const terms = { ...cases(1), 'a.yaml': assignment(`due: 2026-03-01\n${LATE}`) };
  const moodle = folderWith({ ...terms, 'class/One_1_assignsubmission_file/main.js': ECHO });
  expectRefusal(await tiltyard(moodle, ['grade', 'a.yaml', ...GRADE]), 'when work came in', '--roster');
  const { students } = await marksOf({ ...terms, 'class/s1/main.js': ECHO }, '--git-times');
  expect(students[0]).toMatchObject({ rawScore: 10, score: null });
});

test('under a late policy, late work with no known time has no score until it is given one', async () => {
  const files = {
    ...cases(1),
    'class/one_LATE_1_901_main.js': ECHO,
    'class/two_2_902_main.js': ECHO,
    'times.csv': 'id,submitted\n1,2026-03-02 10:00\n',
    'a.yaml': assignment(`due: 2026-03-01\n${LATE}`),
  };
  const scores = async (...args) => (await marksOf(files, ...args)).students.map(({ score }) => score);
  expect([await scores(), await scores('--adjustments', 'times.csv')]).toEqual([
    [null, 10],
    [9, 10],
  ]);
});

test.each(['--no-json', '--json'])("a Canvas upload has only this assignment's new marks, under %s", async (flag) => {
  const roster = 'Student,ID,Section,Lab (5),Quiz (6)\nPoints Possible,,,20,5\none,1,A,,3\ntwo,2,A,,4\n';
  const folder = folderWith({ ...cases(1), 'class/one_1_901_main.js': ECHO, 'r.csv': roster });
  await tiltyard(folder, ['grade', './p', ...GRADE, '--roster', 'r.csv', '--column', 'Lab', flag]);
  expect(readFileSync(join(folder, 'out/upload-r.csv'), 'utf8')).toBe(
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\nPoints Possible,,,,,20\none,1,,,A,20\n',
  );
});

test('a program that no problem took may be the missing answer, so there is no 0 for that', async () => {
  const files = {
    ...cases(1),
    ...{ 'class/s1/one.js': ECHO, 'class/s1/second.js': ECHO, 'class/s2/one.js': ECHO, 'class/s2/notes.txt': '' },
    'a.yaml': 'problems: [{ problem: ./p, name: one, points: 1 }, { problem: ./p, name: two, points: 2 }]',
  };
  const scores = async (...args) => (await marksOf(files, ...args)).students.map(({ score }) => score);
  expect([await scores(), await scores('--entry', 's1=two:second.js')]).toEqual([
    [null, 1],
    [3, 1],
  ]);
});

test('late work has no score while the end of its extension on Moodle is not known', async () => {
  const files = {
    ...cases(1),
    'class/One_1_assignsubmission_file/main.js': ECHO,
    'r.csv': `Identifier,Status,Grade,Maximum Grade,Last modified (submission)
Participant 1,Submitted for grading - Extension granted until: 3 March,,10,2026-03-02 10:00\n`,
    'due.csv': 'id,due\n1,2026-03-03\n',
    'a.yaml': assignment(`due: 2026-03-01\n${LATE}`),
  };
  const score = async (...args) => (await marksOf(files, '--roster', 'r.csv', ...args)).students[0].score;
  expect([await score(), await score('--adjustments', 'due.csv')]).toEqual([null, 10]);
});
