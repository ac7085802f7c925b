import { Harness } from '../core/harness.ts';
import { requireConfinement } from '../judge/machine.ts';
import { noticesOf, type ProblemDefinition } from '../model/problem.ts';
import { visible } from '../report/plain-text.ts';
import { interruption } from './exit.ts';
import type { MachineArgs } from './options.ts';
import { warn } from './screen.ts';

export function noteShortfall({ sandbox: { confined, name, shortfall } }: Harness): void {
  const measuring = name === 'portable' ? ', and time and memory are sampled' : '';
  if (!confined) warn(`Note: solutions are not confined${measuring}: ${shortfall}.`);
}

/** Ctrl-C closes it, and so stops every call. */
export async function openForCommand({ jobs, sandbox, unconfined }: Partial<MachineArgs>): Promise<Harness> {
  const signal = interruption();
  const harness = await Harness.open({ jobs, sandbox, unconfined });
  signal.throwIfAborted();
  signal.addEventListener('abort', () => harness.stop());
  return harness;
}

export async function startHarness(args: Partial<MachineArgs> & { format?: string[] }): Promise<Harness> {
  const { unconfined, format } = args;
  const harness = await openForCommand(args);
  // This format turns a student's code into a grade, as `grade` does.
  if (format?.includes('gradescope')) requireConfinement(harness, unconfined);
  noteShortfall(harness);
  return harness;
}

export function noteMeasuring({ id }: ProblemDefinition): void {
  warn(`Timing the submissions of ${visible(id)}, once…`);
}

export function printNotices(problem: ProblemDefinition): void {
  for (const notice of noticesOf(problem)) warn(`Note: ${visible(notice)}`);
}
