import type { Requirement } from '../model/example.ts';
import { subtreeMatcher } from '../system/glob.ts';

/** The cases that a requirement speaks of. */
export function casesInScope<Case extends { name: string }>({ scope }: Requirement, cases: Case[]): Case[] {
  if (scope === undefined) return cases;
  const isInScope = subtreeMatcher(scope);
  return cases.filter(({ name }) => isInScope(name));
}
