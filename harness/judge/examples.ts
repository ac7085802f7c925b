import { join } from 'node:path';
import { runtimeFor } from '../compile/compile.ts';
import { Languages, type Setting } from '../compile/languages.ts';
import { readSolution } from '../compile/read-solution.ts';
import type { Source } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import type { ExampleSolution } from '../model/example.ts';
import { formatOf } from '../problem/load-problem.ts';
import { shownPath } from '../system/files.ts';
import type { Machine } from './machine.ts';

/** A program that this machine can run, or the reason that it cannot. */
export type Availability = { source: Source; obstacle?: undefined } | { source?: undefined; obstacle: string };

export type Example = ExampleSolution & Availability;

export async function availabilityOf(
  { sandbox }: Machine,
  { languages }: Setting,
  read: () => Source,
): Promise<Availability> {
  try {
    const source = read();
    await runtimeFor(sandbox, new Languages(languages), source);
    return { source };
  } catch (error) {
    if (error instanceof InputError) return { obstacle: error.message };
    throw error;
  }
}

/** A solution that is in a folder named for its verdict has to be readable; any other may be left out. */
export async function examplesOf(
  machine: Machine,
  problem: Setting,
  isWanted: (example: ExampleSolution) => boolean = () => true,
): Promise<Example[]> {
  const examples: Example[] = [];
  for (const each of formatOf(problem).examples(problem).filter(isWanted)) {
    const read = (): Source => readSolution(shownPath(join(problem.solutionsFolder ?? '', each.name)), problem);
    const source = each.verdict && read();
    examples.push({ ...each, ...(await availabilityOf(machine, problem, () => source ?? read())) });
  }
  return examples;
}
