import type { Lack, Program } from '../../compile/program.ts';
import type { Limits } from '../../model/limits.ts';
import type { Outcome } from '../../model/result.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { nodeStackKiB } from '../../sandbox/node-job.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';

/** A program that catches an error may still end well, with the wrong output. */
const MAY_BE_LACK: Verdict[] = ['RE', 'WA', 'PE'];
const MOST_OUTPUT_BYTES = 4096;

/** What this machine lacks, if that is why the run failed. */
export function lackBehind(outcome: Outcome, run: Execution, program: Program): Lack | undefined {
  if (!MAY_BE_LACK.includes(outcome.verdict)) return undefined;
  const output = run.stdout.subarray(-MOST_OUTPUT_BYTES).toString();
  return program.lackIn?.([output, outcome.message, run.stderr].join('\n'), outcome.refused ?? []);
}

/** The same, where the program never had the stack or the time that the problem gives it. */
export function shortageBehind(
  { verdict, message = '' }: Outcome,
  run: Execution,
  program: Program,
  limits: Limits,
  { maxStackKiB }: Sandbox,
): Lack | undefined {
  const [name, loadMs] = [...(program.packageLoadMs ?? [])].find(([, ms]) => ms > limits.timeMs) ?? [];
  if (verdict === 'TLE' && loadMs)
    return {
      message: `Loading the package ${name} takes ${Math.round(loadMs)} ms here, which is over the time limit.`,
      fix: 'Raise the limit.',
    };
  // The stack is only sampled, and can fill between two samples. The peak of memory is exact.
  const mayHaveOverflowed = program.script
    ? message.startsWith('Stack overflow')
    : run.signal === 'SIGSEGV' && Math.max(run.stackKiB ?? 0, run.memoryKiB) > maxStackKiB / 2;
  const promisedKiB = program.script ? nodeStackKiB(limits) : Math.min(limits.memoryMiB, 1024) * 1024;
  if (verdict !== 'RE' || !mayHaveOverflowed || promisedKiB <= maxStackKiB) return undefined;
  return {
    message: `It seems to overflow its stack, but this machine allows a stack of only ${Math.floor(maxStackKiB / 1024)} MiB, which is less than the problem does.`,
    fix: 'Unless the recursion is endless, judge it on Linux, where "ulimit -H -s" has to be unlimited.',
  };
}

export function unjudgedFor({ message, fix }: Lack, { cpuMs, wallMs, memoryKiB, location }: Outcome): Outcome {
  return { verdict: 'JE', message: `${message} ${fix}`, location, cpuMs, wallMs, memoryKiB };
}
