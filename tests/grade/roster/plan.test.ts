import { expect, test } from 'vitest';
import { matchRoster } from '../../../harness/grade/roster/match-roster.ts';
import { planRoster } from '../../../harness/grade/roster/plan-roster.ts';
import { rosterWithScores } from '../../../harness/grade/roster/upload.ts';
import { canvas, grade, handedIn, moodle, rosterOf } from './support.ts';

const LAB = { column: 'Lab 1' };

test('the plan has what is entered, the marks that it replaces, and who is excused', () => {
  const scores = { 11: 100 / 3, 12: 50, 13: 100, 14: 35 };
  const handIns = Object.entries(scores).map(([id, score]) => handedIn('canvas', id, score));
  const { entered, replaced, warnings } = grade(canvas(), handIns, LAB).plan;
  expect(Object.fromEntries(entered)).toEqual({
    11: { score: 6.67, maxScore: 20 },
    12: { score: 10, maxScore: 20 },
    14: { score: 7, maxScore: 20 },
  });
  expect(replaced).toEqual([{ id: '12', line: 5, from: '3.00', to: 10, keep: 15 }]);
  expect(warnings).toEqual([expect.stringMatching(/for 13, .* excused/)]);
});

test.each(['0', '0.01', '"6,67"', '19.99', '23', '-1'])('the score to keep gives %s again', (old) => {
  const roster = rosterOf(canvas(old), LAB);
  matchRoster(roster, [handedIn('canvas', '11', null)]);
  const planFor = (score) => planRoster(roster, [{ id: '11', score, maxScore: 3 }]);
  const [{ keep }] = planFor(1.5).replaced;
  expect(planFor(keep).entered.get('11').score).toBe(Number(old.replaceAll('"', '').replace(',', '.')));
  expect(planFor(keep).replaced).toEqual([]);
});

test.each([
  ['B+', [{ id: '11', line: 4, from: 'B+', to: 10 }]],
  ['Needs Grading', []],
  ['-', []],
])('a cell that says %s', (old, replaced) => {
  expect(grade(canvas(old), [handedIn('canvas', '11', 50)], LAB).plan.replaced).toEqual(replaced);
});

test('extra points are capped for Moodle alone', () => {
  expect(grade(canvas(), [handedIn('canvas', '11', 110)], LAB).plan.entered.get('11').score).toBe(22);
  const { text, plan } = grade(moodle(), [handedIn('moodle', '101', 110)]);
  expect(text).toBe(moodle('10'));
  expect(plan.warnings).toContainEqual(expect.stringContaining('10 was entered for 101, not 11'));
});

test('an absent student can be given a mark', () => {
  const roster = rosterOf('id,score\ns1,\ns2,\n');
  matchRoster(roster, [handedIn(null, 's1', null)]);
  expect(rosterWithScores(planRoster(roster, [{ id: 's2', score: 4, maxScore: 5 }])).toString()).toBe(
    'id,score\ns1,\ns2,4\n',
  );
});
