import { expect, onTestFinished } from 'vitest';
import { execute } from '../../harness/sandbox/execute.ts';
import { ScreenedProgram, Screener } from '../../harness/stress/screener.ts';
import { withProgram } from '../support/harness.ts';

export const LIMITS = { timeMs: 20_000, memoryMiB: 256, outputMiB: 4 };

export async function bothPaths(path, inputs, limits = LIMITS) {
  const { distrust, ...outputs } = await eitherPath(path, inputs, limits);
  expect(distrust).toBeUndefined();
  return outputs;
}

/** `distrust` says why screening handed the program over, if it did. */
export const eitherPath = (path, inputs, limits = LIMITS) =>
  withProgram(path, limits, ({ judge, program }) => runBoth(judge.machine, program, inputs, limits));

async function runBoth(machine, program, inputs, limits) {
  const subject = new ScreenedProgram(program, limits);
  const screener = new Screener(machine, subject);
  onTestFinished(() => screener.stop());
  const [fast, fresh] = [[], []];
  for (const input of inputs) {
    const [screening] = await screener.screen([{ input }]);
    fast.push(
      screening?.status === 'clean' ? screening.stdout : screening?.status === 'crash' ? 'crash' : 'over a limit',
    );
    const run = await execute(machine.sandbox, { ...program.job(machine.sandbox, limits), input });
    const isOver = run.stoppedFor || run.stdoutBytes > limits.outputMiB << 20;
    fresh.push(isOver ? 'over a limit' : run.exitCode === 0 ? run.stdout.toString() : 'crash');
  }
  return { fast, fresh, distrust: subject.distrust };
}
