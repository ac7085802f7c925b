import type { Overrides } from '../model/options.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import type { Assignment } from './assignment/assignment.ts';

/** One problem, or an assignment's. */
export interface Coursework<P> {
  problems: P[];
  assignment?: Assignment;
}

export function courseworkOf(assignment: Assignment): Coursework<ProblemDefinition> {
  return { problems: assignment.parts.map(({ problem }) => problem), assignment };
}

/** In an assignment, `runSkipped` is meant for those problems that have tests. */
export function overridesFor(
  problem: ProblemDefinition,
  { assignment }: Coursework<unknown>,
  given: Overrides,
): Overrides {
  return assignment && problem.kind.type !== 'tests' ? { ...given, runSkipped: undefined } : given;
}

export function courseworkTitle({ problems, assignment }: Coursework<ProblemDefinition>): string {
  return assignment?.title ?? problems.map(({ title }) => title).join(', ');
}
