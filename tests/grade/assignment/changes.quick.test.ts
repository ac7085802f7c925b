import { expect, test } from 'vitest';
import { changesSince } from '../../../harness/grade/changes.ts';
import { folderWith } from '../../support/cli.ts';

const reportOn = (problems, scores, title = 'Homework') => ({
  command: 'grade',
  assignment: title ? { title } : undefined,
  students: Object.entries(scores).map(([id, score]) => ({ id, score })),
  results: problems.map((problem) => ({ problem })),
});
const FIRST = reportOn(['sum', 'max'], { a: 30, b: 20 });
const NOW = reportOn(['sum', 'max'], { a: 25, b: 20 });
const FALL = [{ id: 'a', from: 30, to: 25 }];

/** They are written newest first, as a copy of the folder may have them. */
function changesAfter(...reports) {
  const files = reports.map((report, day) => [`grade-2026030${day + 1}T120000-0.json`, JSON.stringify(report)]);
  return changesSince(folderWith(Object.fromEntries(files.reverse())), NOW);
}

test.each([
  ['one of its problems alone', reportOn(['max'], { a: 100, b: 50 }, '')],
  ['another assignment that shares a problem', reportOn(['max', 'min'], { a: 1, b: 2 }, 'Exam')],
  ['another class', reportOn(['sum', 'max'], { x: 1 })],
  ['a part of the class', reportOn(['sum', 'max'], { b: 20 })],
])('a run on %s hides no fall', (_, between) => {
  expect(changesAfter(FIRST, between)).toEqual(FALL);
});

test('the last run counts, whatever its file’s date, its title, or a problem added since', () => {
  expect(changesAfter(reportOn(['sum', 'max'], { a: 1, b: 2 }), FIRST)).toEqual(FALL);
  expect(changesAfter(reportOn(['sum'], { a: 30, b: 20 }, 'Draft'))).toEqual(FALL);
});

test('those who left or joined are listed', () => {
  expect(changesAfter(reportOn(['sum', 'max'], { a: 25, c: 5 }))).toEqual([
    { id: 'c', from: 5, to: null },
    { id: 'b', from: null, to: 20 },
  ]);
});
