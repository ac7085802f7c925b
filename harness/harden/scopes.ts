// Points are earned group by group, so a group that has limits of its own is hardened by itself.
import { statSync } from 'node:fs';
import type { ProblemHost } from '../generate/problem-host.ts';
import { InputError } from '../model/errors.ts';
import { SAMPLE_GROUP } from '../model/group.ts';
import type { Problem } from '../model/problem.ts';
import type { TestCase } from '../model/test-case.ts';
import { readCase } from '../problem/cases.ts';
import type { AnsweredInput } from './input-pool.ts';
import type { Size } from './originals.ts';
import type { Probe } from './probe-runner.ts';
import { isLarge, type Supply } from './supply.ts';

export interface Scope {
  /** Absent where it is the whole problem. */
  group?: string;
  cases: TestCase[];
  /** The validator knows its limits. Otherwise they are whatever the generator's own arguments keep to, such as a tree. */
  isValidated: boolean;
  accepts(input: Pick<AnsweredInput, 'input' | 'group'>): Promise<boolean>;
}

export const lengthOf = ({ inputFile, lacksInput }: TestCase): number => (lacksInput ? 0 : statSync(inputFile).size);

/** The shortest first. */
export function probesOf(cases: TestCase[]): Record<Size, Probe[]> {
  const sorted = cases
    .map((each) => ({ name: each.name, length: lengthOf(each), load: () => readCase(each) }))
    .sort((one, other) => one.length - other.length);
  return {
    small: sorted.filter(({ length }) => !isLarge(length)),
    large: sorted.filter(({ length }) => isLarge(length)),
  };
}

export function casesWithPoints({ cases, groups, scoring }: Problem): TestCase[] {
  return scoring.isPassFail
    ? cases
    : cases.filter(({ group }) => groups.some(({ name, points }) => name === group && points > 0));
}

export const scoredGroupsOf = ({ groups }: Problem): string[] =>
  groups.flatMap(({ name, points }) => (points > 0 && name !== SAMPLE_GROUP ? name : []));

/** A group's limits are known if the validator tells it from the others on these inputs, or else if the plan makes its cases. */
export async function scopesOf(
  problem: Problem,
  host: ProblemHost,
  supplies: Supply[],
  inputs: string[],
  wanted?: string,
): Promise<Scope[]> {
  const cases = casesWithPoints(problem);
  const isValidIn = async (group: string, input: string): Promise<boolean> =>
    !(await host.complaintAbout(input, 'an input', { ...problem.caseDefaults, group }));
  const names = scoredGroupsOf(problem);
  const asked = names.filter((name) => (wanted ?? name) === name);
  const whole = { cases, accepts: async () => true };
  if (names.length < 2 || problem.scoring.isPassFail) return [{ ...whole, isValidated: true }];
  const scopeOf = (group: string, isValidated: boolean, accepts: Scope['accepts']): Scope => ({
    group,
    isValidated,
    cases: cases.filter((each) => each.group === group),
    accepts,
  });
  const isPlanned = (group: string): boolean => supplies.some(({ call }) => call.group === group);
  const byPlan = (group: string): Scope => scopeOf(group, false, async (each) => each.group === group);
  const verdicts = new Map<string, string>();
  for (const group of names)
    verdicts.set(group, (await Promise.all(inputs.map((input) => isValidIn(group, input)))).join());
  // A validator may know the small group's limit, and still take trees and other graphs alike.
  const hasTwin = (group: string): boolean =>
    names.some((other) => other !== group && verdicts.get(other) === verdicts.get(group));
  if (new Set(verdicts.values()).size > 1)
    return asked.map((group) =>
      hasTwin(group) && isPlanned(group) ? byPlan(group) : scopeOf(group, true, (each) => isValidIn(group, each.input)),
    );
  if (supplies.some(({ call }) => call.group === undefined)) return [{ ...whole, isValidated: false }];
  const planned = asked.filter(isPlanned);
  if (planned.length > 0) return planned.map(byPlan);
  throw new InputError(
    'bad-problem',
    `The plan has no line with {seed} for ${asked.join(' or ')}.`,
    "Add one, within that group's limits.",
  );
}
