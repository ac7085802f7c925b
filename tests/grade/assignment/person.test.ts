import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { grade } from '../../../harness/index.ts';
import { classOf, js, SUM_CASES } from '../../support/class.ts';
import { tiltyard, tiltyardJson, writeFiles } from '../../support/cli.ts';
import { expectRefusal } from '../../support/judging.ts';

const ASSIGNMENT = `title: Week 1
problems:
  - { name: style, points: 10, rubric: [{ name: Names, points: 4 }, { name: Structure, points: 6 }] }
  - { problem: ./sum, points: 90 }
due: 2026-03-01T23:59:00+01:00
late: { percentPerDay: 10 }
adjustments: own.csv
`;
const SHEET = 'reports/to-mark-week-1.csv';
const WORK = { 'main.js': js() };
const courseWith = (own, students = { s1: WORK, s2: WORK }, more = {}) =>
  classOf(students, { ...SUM_CASES, 'a.yaml': ASSIGNMENT, 'own.csv': own, ...more });
const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
const rowsOf = (folder, path) => Papa.parse(read(folder, path), { header: true, skipEmptyLines: true }).data;
const pageOf = (folder, id) => read(folder, `reports/feedback/${id}.html`).replace(/<style>.*?<\/style>|<[^>]*>/gs, '');
const GRADE = ['grade', 'a.yaml', 'class'];
async function marksOf(folder, ...flags) {
  const { report } = await tiltyardJson(folder, [...GRADE, ...flags]);
  return report.students.map(({ id, status, score }) => [id, status, score]);
}

test('unmarked is no total anywhere, until the teacher asks for what is marked so far', async () => {
  const own =
    'id,problem,score,comment\ns1,style/Names,3,<b>Short</b> names\ns1,Style / structure,0,\ns2,style/Names,4,\n';
  const folder = courseWith(own, undefined, { 'roster.csv': 'id,name\ns1,s1\ns2,s2\ns3,s3\n' });
  const flags = ['--roster', 'roster.csv'];
  expect(await marksOf(folder, ...flags)).toEqual([
    ['s1', undefined, 93],
    ['s2', 'unmarked', null],
    ['s3', undefined, null],
  ]);
  expect(
    rowsOf(folder, 'reports/grades.csv').map((row) => [row.status, row['problem style'], row.score, row.comment]),
  ).toEqual([
    ['graded', '3', '93', 'style/Names: <b>Short</b> names'],
    ['unmarked', '', '', ''],
    ['no submission', '', '', ''],
  ]);
  const uploaded = () => rowsOf(folder, 'reports/upload-roster.csv').map(({ Score }) => Score);
  expect(uploaded()).toEqual(['93', '', '']);
  expect(read(folder, SHEET)).toBe('\ufeffid,name,problem,out of,score,comment\r\ns2,s2,style/Structure,6,,\r\n');
  expect(pageOf(folder, 's1')).toMatch(/Names&lt;b&gt;Short.*names3 \/ 4Structure0 \/ 6.*Final score93 \/ 100/s);
  expect(pageOf(folder, 's2')).toMatch(
    /Unmarked.*no total yet.*Structurenot marked yet \/ 6.*Final scoreno score yet/s,
  );

  const { stdout } = await tiltyard(folder, [...GRADE, ...flags, '--marked-so-far']);
  expect(stdout).toMatch(/94 +unmarked.*only what is marked so far.*1 of 3 students graded/s);
  expect(uploaded()).toEqual(['93', '94', '']);
  expect(pageOf(folder, 's2')).toMatch(/Score so far94 \/ 100/);

  writeFiles(folder, { 'own.csv': `${own}s2,,50,\n` });
  expect((await marksOf(folder, ...flags))[1]).toEqual(['s2', undefined, 50]);
  expect(existsSync(join(folder, SHEET))).toBe(false);
});

test('a sheet that is filled in where it lies loses no mark, and neither do the assignment’s adjustments', async () => {
  const folder = courseWith('id,add,submitted\ns1,1,\ns2,,2026-03-02 12:00\n');
  await marksOf(folder);
  const filled =
    'id;problem;out of;score;note\ns1;style/Names;4;3,5;mine\ns1;style/Structure;6;6;\ns2;style/Names;4;4;\ns2;style/Structure;6;6;';
  writeFileSync(join(folder, SHEET), filled);
  expectRefusal(
    await tiltyard(folder, GRADE),
    /line 2, is filled in, but is not among/,
    /--adjustments reports\/to-mark-week-1.csv/,
  );
  expect(read(folder, SHEET)).toBe(filled);
  writeFiles(folder, { 'class/s3/main.js': js() });
  const expected = [
    ['s1', undefined, 100.5],
    ['s2', undefined, 90],
    ['s3', 'unmarked', null],
  ];
  for (const flags of [[], ['--adjustments', 'own.csv']]) {
    expect(await marksOf(folder, '--adjustments', SHEET, ...flags)).toEqual(expected);
    expect(read(folder, SHEET)).toBe(`${filled}\ns3;style/Names;4;;\ns3;style/Structure;6;;\n`);
  }
  const { students } = await grade(join(folder, 'a.yaml'), join(folder, 'class'), {
    adjustments: [join(folder, SHEET)],
  });
  expect(students.map(({ score }) => score)).toEqual([100.5, 90, null]);
});

test('adjustments that replace the assignment’s own say so', async () => {
  const folder = courseWith('id,add\ns1,-5\n', { s1: WORK }, { 'style.csv': 'id,problem,score\ns1,style,10\n' });
  const gradedWith = async (...files) => {
    const { report } = await tiltyardJson(folder, [...GRADE, ...files.flatMap((file) => ['--adjustments', file])]);
    return [report.students[0].score, report.warnings.filter((warning) => warning.includes('not read'))];
  };
  expect(await gradedWith('style.csv')).toEqual([100, [expect.stringContaining('add --adjustments own.csv')]]);
  expect(await gradedWith('style.csv', 'own.csv')).toEqual([95, []]);
});

test('a group is marked once', async () => {
  const folder = courseWith('id,score\n', { Red: WORK }, { 'roster.csv': 'id,name,group\ns1,s1,Red\ns2,s2,Red\n' });
  await marksOf(folder, '--roster', 'roster.csv');
  expect(rowsOf(folder, SHEET).map(({ id }) => id)).toEqual(['s1 + s2', 's1 + s2']);
  writeFileSync(join(folder, SHEET), read(folder, SHEET).replaceAll(',,', ',2,'));
  expect(await marksOf(folder, '--roster', 'roster.csv', '--adjustments', SHEET)).toEqual([
    ['s1', undefined, 94],
    ['s2', undefined, 94],
  ]);
  expect(rowsOf(folder, SHEET)).toHaveLength(2);
});

test.each([
  ['id,problem,score\ns1,style/Names,44', /line 2, gives 44 for style\/Names, which is worth 4/],
  ['id,problem,score\ns1,style,10.5', /line 2, gives 10.5 for style/],
  ['id,problem,score\ns1,style/Tabs,1', /"style\/Tabs", which is not being graded/],
  ['id,problem,score\ns1,style,8\ns1,style/Names,1', /line 3, marks style\/Names, but .*line 2, marks all/],
  ['id,problem,out of,score\ns1,style/Names,5,3', /out of 5, but it is worth 4/],
  ['id,problem,score,comment\ns1,style,7,5,', /decimal comma/],
  ['id,problem,due\ns1,style/Names,2026-03-05', /a line of a rubric/],
  ['id,add\ns1,1e99', /line 2, has 1e\+99 under add/],
  ['id,add\ns1,-1e99', /line 2, has -1e\+99 under add/],
  [`id,problem,score\ns1,sum,${'9'.repeat(400)}`, /line 2, has Infinity under score/],
  ['id,submitted\ns1,2062-03-02', /line 2, has 2062-03-02 under submitted, which is 13149 days after/],
  ['id,submitted\ns1,2025-03-03', /364 days before/],
  ['id,due\ns1,1990-03-04', /under due, which is \d+ days before/],
])('the adjustments are refused: %#', async (own, complaint) => {
  const folder = courseWith(own);
  await expect(grade(join(folder, 'a.yaml'), join(folder, 'class'))).rejects.toThrow(complaint);
});

test('a deadline in the wrong year is an error, and one absurd hand-in time stops only that mark', async () => {
  const named = (id, date) => [`class/${id}-77 - Student ${id} - ${date} 1000 AM - main.js`, js()];
  const courseOf = (...files) => courseWith('id,problem,score\n1,style,5\n2,style,5', {}, Object.fromEntries(files));
  const stale = courseOf(named(1, 'Feb 27, 2027'), named(2, 'Feb 28, 2027'));
  expectRefusal(await tiltyard(stale, GRADE), /a.yaml:5: .* at least 362 days late/, /year/);
  const { report } = await tiltyardJson(courseOf(named(1, 'Feb 27, 2026'), named(2, 'Feb 28, 2062')), GRADE);
  expect(report.students.map(({ score }) => score)).toEqual([95, null]);
  expect(report.students[1].notes[0]).toMatch(/days late, which is more likely a wrong date/);
});
