import type { Lack, Program } from '../../compile/program.ts';
import type { Outcome } from '../../model/result.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Execution } from '../../sandbox/execute.ts';

/** A program that catches an error may still end well, with the wrong output. */
const MAY_BE_LACK: Verdict[] = ['RE', 'WA', 'PE'];
const MOST_OUTPUT_BYTES = 4096;

/** What this machine lacks, if that is why the run failed. */
export function lackBehind(outcome: Outcome, run: Execution, program: Program): Lack | undefined {
  if (!MAY_BE_LACK.includes(outcome.verdict)) return undefined;
  const output = run.stdout.subarray(-MOST_OUTPUT_BYTES).toString();
  return program.lackIn?.([output, outcome.message, run.stderr].join('\n'), outcome.refused ?? []);
}

export function unjudgedFor({ message, fix }: Lack, { cpuMs, wallMs, memoryKiB, location }: Outcome): Outcome {
  return { verdict: 'JE', message: `${message} ${fix}`, location, cpuMs, wallMs, memoryKiB };
}
