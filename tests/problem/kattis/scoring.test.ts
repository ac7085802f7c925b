import { describe, expect, test } from 'vitest';
import { standingOf } from '../../../harness/model/score.ts';
import { casesNamed, loadPackage, MODERN } from '../../support/package.ts';

const CASES = casesNamed('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2');

/** Each outcome is a verdict, or the score files of an accepted case. Those left out are AC. */
function standing(files, outcomes) {
  const problem = loadPackage({ ...CASES, ...files });
  const results = problem.cases.map(({ name }, at) => ({
    name,
    verdict: 'AC',
    ...(typeof outcomes[at] === 'string' ? { verdict: outcomes[at] } : outcomes[at]),
  }));
  return standingOf(problem, problem.cases, results);
}

function summary(files, outcomes) {
  const { verdict, score, maxScore } = standing(files, outcomes);
  return verdict === 'JE' ? verdict : `${verdict} ${score}/${maxScore}`;
}

test.each(['', MODERN])('a pass-fail problem is worth 100 or nothing, samples included (%#)', (config) => {
  const files = { 'problem.yaml': config };
  expect(summary(files, [{ points: 7 }])).toBe('AC 100/100');
  expect(summary(files, ['WA'])).toBe('WA 0/100');
  expect(summary(files, ['AC', 'AC', 'TLE', 'RE'])).toBe('TLE 0/100');
});

describe('legacy', () => {
  const legacy = (root, secret = '', more = {}) => ({
    ...{ 'problem.yaml': 'type: scoring', 'data/testdata.yaml': root, 'data/secret/testdata.yaml': secret },
    ...more,
  });
  const GO_ON = 'on_reject: continue\n';
  const SCORED = { 'problem.yaml': 'type: scoring\nvalidation: custom score', 'output_validators/v.js': '' };

  test.each([
    ['', [], 'AC 5/5'],
    ['', ['AC', 'WA', 'RE'], 'WA 0/5'],
    [GO_ON, ['AC', 'WA', 'TLE', 'RE'], 'RE 0/5'],
    [`${GO_ON}grader_flags: first_error`, ['AC', 'WA', 'TLE', 'RE'], 'WA 0/5'],
    [`${GO_ON}grader_flags: always_accept`, ['AC', 'WA'], 'AC 4/5'],
    ['grader_flags: always_accept', ['AC', 'WA'], 'AC 3/5'],
    [`${GO_ON}grader_flags: always_accept\nreject_score: -2\naccept_score: 3`, ['AC', 'WA'], 'AC 10/15'],
    [`${GO_ON}grader_flags: always_accept max avg ignore_sample`, ['WA', 'WA'], 'AC 0.75/1'],
    [`${GO_ON}grader_flags: accept_if_any_accepted max`, ['WA', 'WA', 'WA', 'WA'], 'AC 1/1'],
    ['grader_flags: always_accept', ['AC', 'AC', 'JE'], 'JE'],
    ['range: 0 3', [], 'JE'],
    ['', [{ points: 1 }], 'JE'],
  ])('%j with %j gives %s', (root, outcomes, expected) => {
    expect(summary(legacy(root), outcomes)).toBe(expected);
  });

  test('subtasks: a rejected group earns nothing, and each key is inherited by itself', () => {
    const files = legacy(`${GO_ON}grader_flags: ignore_sample`, 'grader_flags: accept_if_any_accepted', {
      'data/secret/a/testdata.yaml': 'grader_flags: min\naccept_score: 30',
      'data/secret/b/testdata.yaml': 'grader_flags: sum\naccept_score: 35',
    });
    expect(standing(files, ['WA', 'AC', 'AC', 'TLE'])).toMatchObject({
      ...{ verdict: 'AC', score: 30, maxScore: 100 },
      groups: [
        { name: 'sample', maxScore: 0 },
        { name: 'secret/a', score: 30, maxScore: 30 },
        { name: 'secret/b', score: 0, maxScore: 70 },
      ],
    });
  });

  test("a validator's scores stand, and the range gives the maximum", () => {
    expect(summary(legacy('range: 0 50', '', SCORED), [{ points: 2.5 }, { points: 10 }])).toBe('AC 15.5/50');
  });
});

describe('2025-09', () => {
  const modern = (a, b = 'max_score: 60', secret = '') => ({
    'problem.yaml': `${MODERN}type: scoring`,
    'data/secret/test_group.yaml': secret,
    'data/secret/a/test_group.yaml': a,
    'data/secret/b/test_group.yaml': b,
  });
  const [WHOLE, SUM, MIN] = ['pass-fail', 'sum', 'min'].map((how) => `max_score: 40\nscore_aggregation: ${how}`);

  test.each([
    [WHOLE, ['AC', 'WA'], 'WA 60/100'],
    [WHOLE, ['WA'], 'WA 100/100'],
    [WHOLE, [{ points: -1 }], 'AC 100/100'],
    [SUM, ['AC', 'WA'], 'WA 80/100'],
    [SUM, ['AC', { pointsShare: 0.5 }, { points: 3 }], 'AC 73/100'],
    [MIN, ['AC', { pointsShare: 0.5 }, { points: 30 }], 'AC 80/100'],
    [MIN, ['AC', { pointsShare: 0 }], 'AC 60/100'],
    [`${SUM}\nrequire_pass: sample`, ['RE'], 'RE 60/100'],
    [WHOLE, ['AC', { points: 1 }], 'JE'],
    [SUM, ['AC', { points: 21 }], 'JE'],
    [SUM, ['AC', { points: -1 }], 'JE'],
    [SUM, ['AC', { pointsShare: 1.5 }], 'JE'],
    [SUM, ['AC', { points: 1, pointsShare: 1 }], 'JE'],
    [SUM, ['AC', { verdict: 'WA', points: 0 }], 'JE'],
    ['max_score: 50', [], 'JE'],
  ])('%j with %j gives %s', (group, outcomes, expected) => {
    expect(summary(modern(group), outcomes)).toBe(expected);
  });

  test('a group that was not run for want of another does not count as passed', () => {
    const files = modern(`${WHOLE}\nrequire_pass: sample`, 'max_score: 60\nrequire_pass: [secret/a]');
    expect(summary(files, ['WA'])).toBe('WA 0/100');
  });

  test('folders without test_group.yaml only arrange the cases', () => {
    expect(summary({ 'problem.yaml': `${MODERN}type: scoring` }, ['AC', 'WA'])).toBe('WA 75/100');
  });

  test('an unbounded group needs score.txt', () => {
    const files = modern('score_aggregation: sum', 'max_score: 1', 'max_score: unbounded');
    expect(standing(files, ['AC', { points: 500 }, { points: 2 }]).score).toBe(503);
    expect(standing(files, ['AC', { points: 500 }]).cases[2].message).toMatch('no score.txt');
    expect(summary(files, ['AC', { points: 500 }, { pointsShare: 1 }])).toBe('JE');
  });

  test.each([
    [modern(''), /a.test_group.yaml: secret\/a is pass-fail, but has no max_score/],
    [modern('score_aggregation: sum'), /unbounded, but secret is not/],
    [modern(`${WHOLE}\nrequire_pass: secret/b`), /cannot name "secret\/b"/],
    [modern(SUM, WHOLE, 'score_aggregation: pass-fail'), /secret is pass-fail/],
    [{ ...modern(WHOLE), ...casesNamed('secret/loose') }, /secret\/loose is in no group/],
    [{ ...modern(WHOLE), 'problem.yaml': MODERN }, /needs "type: scoring"/],
  ])('groups that break the rules are refused (%#)', (files, complaint) => {
    expect(() => standing(files, [])).toThrow(complaint);
  });
});
