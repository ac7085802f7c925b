import { expect, test } from 'vitest';
import { standingOf } from '../../harness/model/score.ts';

const BASE = { verdictRule: 'first_error', aggregation: 'sum', scoreFiles: 'capped', acceptScore: 10 };

/** Two groups of two cases. `failed` names those that are wrong. */
function groupsAfter(failed, { a, b, root, scoring, share } = {}) {
  const group = (name, own) => ({ ...BASE, name, members: [`${name}/1`, `${name}/2`], ...own });
  const tree = { ...BASE, name: '', members: [group('a', a), group('b', b)], ...root };
  const cases = ['a/1', 'a/2', 'b/1', 'b/2'].map((name) => ({ name }));
  const results = cases.map(({ name }) => ({ name, verdict: failed.includes(name) ? 'WA' : 'AC', pointsShare: share }));
  const groups = [{ name: 'a', hint: 'Try 0.' }, { name: 'b' }];
  return standingOf({ groups, cases, scoring: { root: tree, ...scoring } }, cases, results).groups;
}
const rulesAfter = (...given) => groupsAfter(...given).map(({ rule }) => rule);
const ALL_IN = (scope) => `All or nothing: it earns points only if every case ${scope} passes.`;

test('a group that earns its share of passed cases needs no word', () => {
  expect(rulesAfter(['a/1'])).toEqual([undefined, undefined]);
  expect(rulesAfter([], { a: { aggregation: 'min' } })).toEqual([undefined, undefined]);
});

test.for([{ aggregation: 'min' }, { aggregation: 'pass-fail', max: 20 }, { rejectScore: 0 }])(
  'a failed group with %o is all or nothing',
  (a) => expect(rulesAfter(['a/1'], { a })).toEqual([ALL_IN('in it'), undefined]),
);

test('a group that passed is told what else cost it its points', () => {
  expect(rulesAfter(['a/1'], { scoring: { isPassFail: true } })[1]).toBe(ALL_IN('of the problem'));
  expect(rulesAfter(['a/1'], { root: { rejectScore: 0 } })[1]).toBe(ALL_IN('of the problem'));
  expect(rulesAfter(['a/1'], { b: { requires: ['a'] } })[1]).toBe('It earns points only if a passes too.');
  expect(rulesAfter(['a/1'], { root: { stopsAtReject: true } })[1]).toMatch(/an earlier group has failed/);
  expect(rulesAfter([], { a: { aggregation: 'min' }, share: 0.5 })[0]).toMatch(/its worst case/);
  expect(rulesAfter(['a/1'], { a: { stopsAtReject: true } })[0]).toMatch(/after its first failure/);
});

test('only those who fail a group get its hint', () => {
  expect(groupsAfter(['a/2'])[0].hint).toBe('Try 0.');
  expect(groupsAfter(['b/1'])[0]).toEqual({ name: 'a', score: 20, maxScore: 20 });
});
