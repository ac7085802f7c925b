import type { Prepared } from '../../judge/rules.ts';
import type { Overrides } from '../../model/options.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import { requireProgramsUsed } from '../../problem/programs.ts';
import { allProblemIds } from '../../problem/workspace.ts';
import type { Harness, ProblemReference } from '../harness.ts';

export function prepareAll(
  harness: Harness,
  references: ProblemReference[],
  overrides: Overrides,
): Promise<Prepared<ProblemDefinition>[]> {
  const all = references.length > 0 ? references : allProblemIds(harness.workspace);
  const definitions = all.map((each) => harness.definitionOf(each));
  for (const each of definitions) requireProgramsUsed(each);
  return Promise.all(definitions.map((each) => harness.prepare(each, overrides)));
}
