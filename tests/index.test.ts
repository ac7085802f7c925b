import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../harness/index.ts';
import { SUM_PROBLEM, summing, WRONG_SUM } from './stress/programs.ts';
import { folderWith } from './support/cli.ts';

function sumProblem() {
  const root = folderWith({
    ...SUM_PROBLEM,
    ...{
      'testcases/sum/1.in': '2\n1 2\n',
      'testcases/sum/1.out': '3\n',
      'testcases/sum/2.in': '1\n9\n',
      'testcases/sum/2.out': '9\n',
    },
    ...{
      'class/right.ts': summing(),
      'class/wrong.ts': WRONG_SUM,
      'class/three.ts': 'console.log(3)',
      'endless.ts': 'for (;;);',
    },
  });
  return {
    problem: library.loadProblem(join(root, 'problems/sum'), { timeMs: 60_000 }),
    path: (name) => join(root, name),
  };
}

test('the surface', () => {
  expect(Object.keys(library).sort()).toEqual([
    'InputError',
    'JudgeError',
    'fillRoster',
    'generate',
    'grade',
    'harden',
    'judge',
    'loadProblem',
    'openHarness',
    'renderFeedback',
    'renderFeedbackZip',
    'renderReport',
    'stress',
    'verify',
  ]);
});

test('judge gives a result and progress', async () => {
  const { problem, path } = sumProblem();
  const events = [];
  const result = await library.judge(problem, path('class/three.ts'), { onEvent: ({ type }) => events.push(type) });
  expect([result.verdict, result.score, result.limits.timeMs, events]).toEqual([
    'WA',
    50,
    60_000,
    ['case', 'case', 'solution'],
  ]);
});

test('stress gives a counterexample', async () => {
  const { problem, path } = sumProblem();
  expect(
    (await library.stress(problem, path('class/wrong.ts'), { seed: 1, shrinkSeconds: 80 })).counterexample.input,
  ).toBe('2\n51 51\n');
});

test('grade gives every student a score', async () => {
  const { problem, path } = sumProblem();
  const { results } = await library.grade(problem, path('class'), { unconfined: true });
  expect(results.map(({ solution, score }) => [solution, score])).toEqual([
    ['right', 100],
    ['three', 50],
    ['wrong', 100],
  ]);
});

test.each([
  ['judge', library.judge],
  ['stress', library.stress],
])('an aborted %s rejects with the reason', async (_, call) => {
  const { problem, path } = sumProblem();
  await expect(call(problem, path('endless.ts'), { signal: AbortSignal.timeout(700) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
});

test('bad input is an InputError with a fix', async () => {
  await expect(library.judge('no-such-problem', 'mine.ts')).rejects.toMatchObject({
    name: 'InputError',
    fix: expect.stringContaining('camelot'),
  });
});
