import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { bothPaths, LIMITS } from './both-paths.ts';

describe('screening agrees with fresh processes', () => {
  const INPUTS = {
    'knight-moves': ['a1 b2\nb1 c3\na1 h8\nh8 a1\n', 'f6 f6\n', 'a1 h8\nb1 c3\nh1 a8\na8 h1\n'.repeat(9)],
    camelot: ['D4A3A8H1H8\n', 'A1\n', 'A1A7A8D4\n'],
  };
  const solutions = Object.keys(INPUTS).flatMap((problem) =>
    readdirSync(join(ROOT, 'solutions', problem))
      .filter((folder) => folder !== 'compile-error')
      .flatMap((folder) => readdirSync(join(ROOT, 'solutions', problem, folder)).map((name) => [problem, folder, name]))
      .filter(([, , name]) => !/\.(cpp|py)$/.test(name)),
  );

  test.each(solutions)('on %s/%s/%s', async (problem, folder, name) => {
    const isSlow = folder === 'time-limit-exceeded';
    // A slow solution is given one input that it can finish and one that it never will.
    const slowInputs =
      problem === 'camelot'
        ? ['A1\n', `${[...'ABCDEFGH'].flatMap((f) => [...'12345678'].map((r) => f + r)).join('')}\n`]
        : ['a1 h8\n'.repeat(500)];
    const { fast, fresh } = await bothPaths(
      join(ROOT, 'solutions', problem, folder, name),
      isSlow ? slowInputs : INPUTS[problem],
      isSlow ? { ...LIMITS, timeMs: 2000 } : LIMITS,
    );
    expect(fast).toEqual(fresh);
    // Two paths that are both broken agree too.
    expect(fresh.includes('crash')).toBe(folder === 'runtime-error');
    if (folder === 'accepted') expect(fresh).toEqual(INPUTS[problem].map(() => expect.stringMatching(/\d/)));
  });
});
