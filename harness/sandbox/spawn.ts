import { execa, type Options, type Result, type ResultPromise } from 'execa';
import { quietly } from '../system/quietly.ts';
import type { Command, Launch } from './sandbox.ts';

/** Descriptor 3 carries the supervisor's report back, and its closing tells the supervisor that the harness died. */
export function spawnSupervised(
  { executable, args, env = {} }: Omit<Command, 'readable'>,
  { stdio, scratch, signal }: Launch,
  options: Pick<Options, 'killSignal'>,
): ResultPromise {
  return execa(executable, args, {
    stdio: [...stdio, 'pipe'] as Options['stdio'],
    buffer: { stdout: false, stderr: false, fd3: true },
    cwd: scratch,
    env,
    extendEnv: false,
    // Out of the terminal's reach, so that Ctrl-C never looks like a crash of the solution.
    detached: process.platform !== 'win32',
    cancelSignal: signal,
    reject: false,
    ...options,
  });
}

/** The lines of JSON on descriptor 3, merged: a later one updates an earlier one. */
export function reportOf<T>(result: Result): T | undefined {
  const lines = String(result.stdio.at(3)).split('\n');
  return quietly(() => lines.reduce((report, line) => Object.assign(report, JSON.parse(line)), {}) as T);
}
