import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { compile } from '../../harness/compile/compile.ts';
import { readSolution } from '../../harness/compile/read-solution.ts';
import { CaseRunner } from '../../harness/judge/case-runner.ts';
import { openMachine } from '../../harness/judge/machine.ts';
import { Referee } from '../../harness/judge/referee.ts';
import { folderWith } from '../support/cli.ts';
import { spin } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';

test.each(BACK_ENDS)('%s: a borderline TLE counts only if a second run repeats it', async (sandbox) => {
  const machine = await openMachine({ sandbox, jobs: 2 });
  const folder = folderWith({ 'a.js': spin("require('fs').readFileSync(0, 'utf8')") });
  const program = await compile(machine.sandbox, readSolution(join(folder, 'a.js')), {});
  onTestFinished(() => program.dispose());
  const limits = { timeMs: 500, memoryMiB: 256, outputMiB: 1 };
  await Referee.use(machine, { limits, comparison: { mode: 'lines' }, programs: {} }, async (referee) => {
    const runner = new CaseRunner(machine, program, referee);
    // The input says how long to compute, and so stands in for a machine that is busy only during the first run.
    const judge = (...times) =>
      runner.judge(() => ({ input: Buffer.from(`${times.shift()}`), answer: Buffer.alloc(0) }));

    expect(await judge(700, 0)).toMatchObject({ verdict: 'AC', rerunAlone: true });
    expect(await judge(700, 700)).toMatchObject({ verdict: 'TLE', rerunAlone: true });
    expect(await judge(0, 700)).toMatchObject({ verdict: 'AC' });
  });
});
