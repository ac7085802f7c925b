import { join } from 'node:path';
import { runtimeFor } from '../compile/compile.ts';
import { readPackageProgram } from '../compile/package-source.ts';
import type { Source } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import type { ExampleSubmission, Requirement } from '../model/package.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { globPattern } from '../problem/kattis/glob.ts';
import { readSubmissions } from '../problem/kattis/submissions.ts';
import type { Machine } from './machine.ts';

/** A program that this machine can run, or the reason that it cannot. */
export type Availability = { source: Source; obstacle?: undefined } | { source?: undefined; obstacle: string };

export type Example = ExampleSubmission & Availability;

export async function availabilityOf({ sandbox }: Machine, read: () => Source): Promise<Availability> {
  try {
    const source = read();
    await runtimeFor(sandbox, source);
    return { source };
  } catch (error) {
    if (error instanceof InputError) return { obstacle: error.message };
    throw error;
  }
}

/** A package's example submissions. */
export async function examplesOf(
  machine: Machine,
  { solutionsFolder: root, package: rules }: ProblemDefinition,
  isWanted: (submission: ExampleSubmission) => boolean = () => true,
): Promise<Example[]> {
  if (!root || !rules) return [];
  const examples: Example[] = [];
  for (const each of readSubmissions(root, rules.version).submissions.filter(isWanted)) {
    const read = (): Source => readPackageProgram(join(root, each.name), rules.constants, each);
    examples.push({ ...each, ...(await availabilityOf(machine, read)) });
  }
  return examples;
}

export function isAccepted({ name }: ExampleSubmission): boolean {
  return name.startsWith('accepted/');
}

export function casesInScope<Case extends { name: string }>({ scope }: Requirement, cases: Case[]): Case[] {
  const pattern = scope === undefined ? /^/ : globPattern(scope);
  return cases.filter(({ name }) => pattern.test(name));
}
