import { calibrate, noticesOf } from '../judge/calibrate.ts';
import { type Machine, openMachine, requireConfinement } from '../judge/machine.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { visible } from '../report/plain-text.ts';
import { interruption } from './exit.ts';
import type { MachineArgs } from './options.ts';
import { warn } from './screen.ts';

export function noteShortfall({ sandbox: { confined, name, shortfall } }: Machine): void {
  const measuring = name === 'portable' ? ', and time and memory are sampled' : '';
  if (!confined) warn(`Note: solutions are not confined${measuring}: ${shortfall}.`);
}

export async function startMachine(args: MachineArgs & { format?: string[] }): Promise<Machine> {
  const { jobs, sandbox, unconfined, format } = args;
  const machine = await openMachine({ jobs, sandbox, unconfined, signal: interruption() });
  // This format turns a student's code into a grade, as `grade` does.
  if (format?.includes('gradescope')) requireConfinement(machine, unconfined);
  noteShortfall(machine);
  return machine;
}

/** With what a package leaves open filled in. */
export function measured<P extends ProblemDefinition>(machine: Machine, problem: P): Promise<P> {
  return calibrate(machine, problem, () => warn(`Timing the submissions of ${visible(problem.id)}, once…`));
}

/** The same, and prints its notices. */
export async function prepare<P extends ProblemDefinition>(machine: Machine, given: P): Promise<P> {
  const problem = await measured(machine, given);
  for (const notice of noticesOf(problem)) warn(`Note: ${visible(notice)}`);
  return problem;
}
