import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT, tiltyard, tiltyardJson } from '../support/cli.ts';
import { BACK_ENDS } from '../support/native.ts';
import { SUM_PROBLEM, WRONG_SUM } from './programs.ts';
import { PATIENT, stressShipped } from './support.ts';

describe('the shipped problems', () => {
  test.each(BACK_ENDS)('a corner mistake shrinks to a1 b2 on the %s back end', async (backEnd) => {
    const args = ['stress', 'knight-moves', 'solutions/knight-moves/wrong-answer/formula.ts', '--sandbox', backEnd];
    const { stdout, exitCode } = await tiltyard(ROOT, [...args, '--seed', '5', '--out', folderWith()]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/fast path[\s\S]*input +a1 b2\n +expected .* 4 knight moves\.\n +got .* 2 knight moves\./);
    expect(stdout).toContain(`Repeat this hunt: tiltyard ${args.join(' ')} --seed 5`);
  });

  test('the two-step shortcut shrinks to four pieces', async () => {
    const { report } = await stressShipped('camelot', 'wrong-answer/two-step-king.ts', ['--seed', '2', ...PATIENT]);
    expect(report.counterexample.input).toMatch(/^([A-H][1-8]){4}\n$/);
  });

  test('a seed gives the same hunt whatever the number of jobs', async () => {
    const hunts = [];
    for (const jobs of ['1', '3']) {
      const { report } = await stressShipped('knight-moves', 'wrong-answer/leaves-the-board.ts', [
        '--seed',
        '8',
        '--jobs',
        jobs,
        ...PATIENT,
      ]);
      hunts.push([report.runs, report.counterexample.originalBytes, report.counterexample.input]);
    }
    expect(hunts[0]).toEqual(hunts[1]);
  });
});

test('--save adds a case that generate keeps and verify accepts', async () => {
  const folder = folderWith({ ...SUM_PROBLEM, 'solutions/sum/wrong-answer/mine.ts': WRONG_SUM });
  await tiltyard(folder, ['generate']);
  expect((await tiltyard(folder, ['verify'])).exitCode).toBe(1);
  const save = ['stress', 'sum', 'solutions/sum/wrong-answer/mine.ts', '--seed', '1', '--save', ...PATIENT];
  const { report } = await tiltyardJson(folder, save);
  await tiltyard(folder, save);
  await tiltyard(folder, ['generate']);
  expect(readFileSync(join(folder, report.saved), 'utf8')).toBe('2\n51 51\n');
  expect(readdirSync(join(folder, 'testcases/sum/regression'))).toHaveLength(2);
  expect((await tiltyard(folder, ['verify'])).exitCode).toBe(0);
});
