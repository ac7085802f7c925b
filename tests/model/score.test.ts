import fc from 'fast-check';
import { expect, test } from 'vitest';
import { standingOf } from '../../harness/model/score.ts';
import { overallVerdict } from '../../harness/model/verdict.ts';
import { equalShareGroups, scoringOf } from '../../harness/problem/groups.ts';
import { SEEDED } from '../support/outputs.ts';

const casesNamed = (...names) => names.map((name) => ({ name, group: name.split('/')[0] }));

function scoreCases(problem, chosen, accepted) {
  const results = chosen.map(({ name }) => ({ name, verdict: accepted.has(name) ? 'AC' : 'WA' }));
  return standingOf({ ...problem, scoring: scoringOf(problem) }, chosen, results);
}

test('a score is the sum of what each group earns', () => {
  const group = fc.record({
    points: fc.nat(100),
    scoring: fc.constantFrom('per-case', 'all-or-nothing'),
    passes: fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }),
  });
  const agrees = (drawn) => {
    const groups = drawn.map((each, index) => ({ ...each, name: `g${index}` }));
    const cases = groups.flatMap(({ name, passes }) =>
      passes.map((passed, index) => ({ name: `${name}/${index}`, group: name, passed })),
    );
    let [score, maxScore] = [0, 0];
    for (const { points, scoring, passes } of groups) {
      maxScore += points;
      if (scoring === 'per-case') for (const passed of passes) score += passed ? points / passes.length : 0;
      else if (!passes.includes(false)) score += points;
    }
    const accepted = new Set(cases.filter(({ passed }) => passed).map(({ name }) => name));
    const result = scoreCases({ groups, cases }, cases, accepted);
    expect(result.maxScore).toBe(maxScore);
    expect(Math.abs(result.score - score)).toBeLessThan(0.00501);
  };
  fc.assert(fc.property(fc.array(group, { minLength: 1, maxLength: 4 }), agrees), SEEDED);
});

test('part of an all-or-nothing group can earn nothing', () => {
  const cases = casesNamed('all/1', 'all/2', 'each/1', 'each/2');
  const groups = [
    { name: 'all', points: 60, scoring: 'all-or-nothing' },
    { name: 'each', points: 40, scoring: 'per-case' },
  ];
  const score = scoreCases({ groups, cases }, casesNamed('all/1', 'each/1'), new Set(['all/1', 'each/1']));
  expect(score).toMatchObject({ score: 20, maxScore: 20 });
});

test('with no points given, hidden cases share 100, and samples count only when alone', () => {
  const pointsOf = (...names) => equalShareGroups(casesNamed(...names)).map(({ points }) => points);
  expect(pointsOf('sample/1', 'a/1', 'b/1', 'b/2', 'b/3', 'regression/1')).toEqual([0, 25, 75, 0]);
  expect(pointsOf('sample/1', 'sample/2')).toEqual([100]);
});

test('the first failure is the verdict, unless the judge failed', () => {
  expect(overallVerdict(['AC', 'AC'])).toBe('AC');
  expect(overallVerdict(['AC', 'PE', 'TLE'])).toBe('PE');
  expect(overallVerdict(['WA', 'JE'])).toBe('JE');
});
