import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimsOn } from '../../../harness/grade/assignment/claims.ts';
import { readAssignment } from '../../../harness/grade/assignment/read-assignment.ts';
import { matchAdjustments } from '../../../harness/grade/policy/match-adjustments.ts';
import { readAdjustments } from '../../../harness/grade/policy/read-adjustments.ts';
import { Zone } from '../../../harness/grade/time/zone.ts';
import { folderWith } from '../../support/cli.ts';

test.each([
  [
    ['Knight.java', 'MAX.py', 'maximum.py'],
    ['knight*', 'max.*'],
    [['Knight.java'], ['MAX.py']],
  ],
  [
    ['hw/knight/main.c', 'hw/max/main.c'],
    ['knight*', 'max.*'],
    [['hw/knight/main.c'], ['hw/max/main.c']],
  ],
  [
    ['knight-hw/knight.c', 'knight-hw/max.c'],
    ['knight*', 'max.*'],
    [['knight-hw/knight.c'], ['knight-hw/max.c']],
  ],
  [
    ['max.c', 'max-sum.c'],
    ['max*', 'max-sum*'],
    [['max.c'], ['max-sum.c']],
  ],
  [
    ['max.c', 'maxsum.c'],
    ['max*', '{max-sum,maxsum}*'],
    [['max.c'], ['maxsum.c']],
  ],
  [
    ['max (1).c', 'sum(2).py'],
    ['max.*', 'sum.py'],
    [['max (1).c'], ['sum(2).py']],
  ],
  [['all.ts'], ['all.ts', 'all.ts'], [['all.ts'], ['all.ts']]],
  [
    ['x/q1/a.c', 'x/q2/a.py'],
    ['q1/*.c', './q2/**'],
    [['x/q1/a.c'], ['x/q2/a.py']],
  ],
])('%j goes to %j', (paths, patterns, claims) => {
  expect(claimsOn(paths, patterns)).toEqual(claims);
});

const STUDENTS = ['007', 's02', 'S02'].map((id) => ({ id, name: id, late: false }));
function adjustmentsIn(content) {
  const rows = readAdjustments(join(folderWith({ 'a.csv': content }), 'a.csv'), Zone.fixed(60));
  const matched = matchAdjustments(rows, STUDENTS, ['max']);
  return Array.from(matched, ([id, own]) => own.map(({ where, written, ...row }) => ({ ...row, id }))).flat();
}

test.each([
  'id,problem,score,add,due,comment\n007,max,7.5,-1,2026-03-21 23:59,"Good, so far"\n',
  '\ufeffHomework 1\r\n\r\nID;Name;Problem;Score;Add;Due;Comment;\r\n7;x;MAX;7,5;−1;21.03.2026 23:59;Good, so far;\r\n;;;;;;;\r\n',
  Buffer.from(
    '\ufeffcomment\tdue\tadd\tscore\tproblem\tid\nGood, so far\t3/21/2026 11:59 PM\t-1.00\t7.50\t./max\t7.0',
    'utf16le',
  ),
])('adjustments are read as spreadsheets save them: %#', (content) => {
  const due = Date.UTC(2026, 2, 21, 22, 59);
  expect(adjustmentsIn(content)).toEqual([
    { id: '007', problem: 'max', score: 7.5, add: -1, due, comment: 'Good, so far' },
  ]);
});

test.each([
  ['id,score\ns09,1', /line 2, is for "s09", who is not in this class/],
  ['id,score\n,1', /line 2, has no id/],
  ['id,socre\ns02,1', /unknown column, "socre"/],
  ['id,score,score\ns02,1,2', /two columns for score/],
  ['id,score\ns02,80%', /not a number of points/],
  ['id,score\ns02,+2', /has a sign/],
  ['id,due\ns02,3/4/2026', /day or the month first/],
  ['id,due\ns02,26/03/04', /day or the year first/],
  ['id,due\ns02,0026-03-04', /not a date and time/],
  ['id,due\ns02,2026-03-04 24:30', /not a date and time/],
  ['id,due\ns02,2026-03-04 23:59+25:00', /not a date and time/],
  ['id,problem,score\ns02,min,1', /"min", which is not being graded/],
  ['id,score\ns02,1\ns02,2', /line 3, gives s02 another score than .*line 2/],
  ['student,score\ns02,1', /no header row with an id column/],
])('%j is refused', (content, complaint) => {
  expect(() => adjustmentsIn(content)).toThrow(complaint);
});

const read = (yaml) =>
  readAssignment(join(folderWith({ 'hw/a.yaml': yaml, 'hw/max/1.in': '', 'hw/max/1.out': '' }), 'hw/a.yaml'));
const MAX = 'problems: [{ problem: ./max, points: 5 }]\n';

test('paths are from the file, and the zone is the one named, or else the deadline’s', () => {
  const { parts, zone, due } = read(
    'problems: [{ problem: knight-moves, points: 1 }, { problem: max, points: 2, name: b }]\ndue: 2026-03-01T23:59:00-05:00',
  );
  expect(parts.map(({ problem, file }) => [problem.id, file])).toEqual([
    ['knight-moves', 'knight*moves*'],
    ['b', 'b*'],
  ]);
  expect([zone.name, due]).toEqual(['UTC-05:00', Date.UTC(2026, 2, 2, 4, 59)]);
  expect(read(`${MAX}due: 2026-07-01\ntimeZone: UTC`).due).toBe(Date.UTC(2026, 6, 1, 23, 59, 59));
  expect(read(`${MAX}due: 2026-07-01\ntimeZone: Asia/Tokyo`).due).toBe(Date.UTC(2026, 6, 1, 14, 59, 59));
});

test('a part that a person marks changes nothing about the files, and a problem may have two names', () => {
  const style = '{ name: s, points: 0.3, rubric: [{ name: a, points: 0.1 }, { name: b, points: 0.2 }] }';
  const { parts, personParts } = read(`problems: [${style}, { problem: ./max, points: 5 }]`);
  expect([parts.map(({ file }) => file), personParts.map(({ problem }) => problem)]).toEqual([['*'], ['s']]);
  const twice = read('problems: [{ problem: ./max, points: 5 }, { problem: ./max, points: 1, name: again }]');
  expect(twice.parts.map(({ problem }) => problem.id)).toEqual(['max', 'again']);
});

test.each([
  ['title: x', /problems is wrong/],
  [`version: 2\n${MAX}`, /a.yaml:1: version is wrong/],
  ['problems: [{ problem: ./min, points: 5 }]', /there is no problem ".\/min"/],
  ['problems: [{ problem: ./max, points: 5 }, { problem: max/, points: 5 }]', /two problems are called max/],
  ...[
    ['{ points: 5 }', /has no problem/],
    ['{ name: Max, points: 5 }', /two problems are called max/],
    ['{ name: s, points: 5, file: "s*" }', /s has "file", but no problem/],
    ['{ name: s, points: 5, marks: tests }', /s has "marks", but no problem/],
    ['{ name: s, points: 5, rubric: [{ name: a, points: 4 }] }', /a.yaml:3: the rubric of s adds up to 4/],
    ['{ name: s, points: 2, rubric: [{ name: a, points: 1 }, { name: A, points: 1 }] }', /two lines of s/],
    ['{ problem: ./max, name: s, points: 1, rubric: [{ name: a, points: 1 }] }', /has no rubric/],
  ].map(([part, complaint]) => [`problems:\n- { problem: ./max, points: 5 }\n- ${part}`, complaint]),
  ['problems: [{ name: s, points: 5 }]', /nothing to judge/],
  [`${MAX}due: 2026-03-01\nlate: { graceMinutes: 999999 }`, /a.yaml:3: late.graceMinutes is wrong/],
  [`${MAX}due: next week`, /a.yaml:2: "next week" is not a date/],
  [`${MAX}late: { percentPerDay: 10 }`, /without a deadline/],
  [`${MAX}timeZone: Mars`, /not a time zone/],
  ...['BST', 'ist', 'CST', 'EST', 'GMT'].map((zone) => [`${MAX}timeZone: ${zone}`, /a.yaml:2: .* is an abbreviation/]),
  [`${MAX}timeZone: Etc/GMT+5`, /the other way round/],
  [`${MAX}adjustments: none.csv`, /none.csv does not exist/],
])('%j is refused', (yaml, complaint) => {
  expect(() => read(yaml)).toThrow(complaint);
});
