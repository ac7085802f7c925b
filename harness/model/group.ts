export const SAMPLE_GROUP = 'sample';
export const REGRESSION_GROUP = 'regression';
/** The group of the cases that lie directly in the cases folder. */
export const TOP_GROUP = 'tests';

/** The case's first folder, or the deeper one that is among the scored `groups`. */
export function groupIn(groups: { name: string }[], caseName: string): string {
  return groups.find(({ name }) => caseName.startsWith(`${name}/`))?.name ?? groupOf(caseName);
}

export function groupOf(caseName: string): string {
  // Where `stress --save` puts a case, as seen from loose cases beside a solution.
  if (caseName.startsWith(`testcases/${REGRESSION_GROUP}/`)) return REGRESSION_GROUP;
  return caseName.includes('/') ? caseName.slice(0, caseName.indexOf('/')) : TOP_GROUP;
}

export interface Group {
  name: string;
  points: number;
  scoring: 'all-or-nothing' | 'per-case';
  /** The folders, test files, blocks or tests that are in it, where its name does not say. */
  tests?: string[];
  /** Earlier groups that must pass for this one to earn points. */
  dependsOn?: string[];
  /** The teacher's advice for a student who fails it. */
  hint?: string;
}
