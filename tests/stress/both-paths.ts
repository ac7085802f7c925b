import { expect, onTestFinished } from 'vitest';
import { compile } from '../../harness/compile/compile.ts';
import { readSolution } from '../../harness/compile/read-solution.ts';
import { openMachine } from '../../harness/judge/machine.ts';
import { execute } from '../../harness/sandbox/execute.ts';
import { nodeJob } from '../../harness/sandbox/node-job.ts';
import { Screener, Subject } from '../../harness/stress/screener.ts';

const machine = await openMachine();
export const LIMITS = { timeMs: 20_000, memoryMiB: 256, outputMiB: 4 };

export async function bothPaths(path, inputs, limits = LIMITS) {
  const program = await compile(machine.sandbox, readSolution(path), {});
  const subject = new Subject(program, limits);
  const screener = new Screener(machine, subject);
  onTestFinished(() => screener.stop().then(() => program.dispose()));
  const [fast, fresh] = [[], []];
  for (const input of inputs) {
    const [screening] = await screener.screen([{ input }]);
    fast.push(
      screening?.status === 'clean' ? screening.stdout : screening?.status === 'crash' ? 'crash' : 'over a limit',
    );
    const run = await execute(machine.sandbox, { ...nodeJob(machine.sandbox, program.file, limits), input });
    const isOver = run.stoppedFor || run.stdoutBytes > limits.outputMiB << 20;
    fresh.push(isOver ? 'over a limit' : run.exitCode === 0 ? run.stdout.toString() : 'crash');
  }
  expect(subject.distrust).toBeUndefined();
  return { fast, fresh };
}
