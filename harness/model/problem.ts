import type { Limits } from './limits.ts';
import type { PackageRules, ValidatorArgs } from './package.ts';

export const COMPARISON_MODES = ['lines', 'tokens', 'exact', 'float'] as const;
export const DEFAULT_TOLERANCE = 1e-6;

/** Those of the Kattis format's default output validator. */
export interface ValidatorFlags {
  isCaseSensitive?: boolean;
  isSpaceSensitive?: boolean;
  absoluteTolerance?: number;
  relativeTolerance?: number;
}

export interface Comparison {
  mode: (typeof COMPARISON_MODES)[number] | 'kattis';
  /** `kattis` only. */
  flags?: ValidatorFlags;
  /** Absolute or relative, whichever is kinder; `float` only. */
  tolerance?: number;
}

export const SAMPLE_GROUP = 'sample';
export const REGRESSION_GROUP = 'regression';
/** The group of the cases that lie directly in the cases folder. */
const TOP_GROUP = 'tests';

/** The case's first folder or, in a Kattis package, the deeper one that is among the scored `groups`. */
export function groupIn(groups: { name: string }[], caseName: string): string {
  return groups.find(({ name }) => caseName.startsWith(`${name}/`))?.name ?? groupOf(caseName);
}

export function groupOf(caseName: string): string {
  return caseName.includes('/') ? caseName.slice(0, caseName.indexOf('/')) : TOP_GROUP;
}

export interface Group {
  name: string;
  points: number;
  scoring: 'all-or-nothing' | 'per-case';
}

/** Where one case is judged differently from the rest of its problem. */
export interface CaseSettings {
  comparison?: Comparison;
  checkerArgs?: string[];
  solutionArgs?: string[];
}

export interface TestCase extends CaseSettings {
  /** The input's path under the cases folder, with forward slashes and no extension. */
  name: string;
  group: string;
  inputFile: string;
  answerFile: string;
  validatorArgs?: ValidatorArgs;
}

/** The paths of the problem's own programs. Judging needs only the last two. */
export interface ProblemPrograms {
  generator?: string;
  validator?: string;
  reference?: string;
  bruteForce?: string;
  checker?: string;
  interactor?: string;
}

/** Everything about a problem but its cases, which may not have been generated yet. */
export interface ProblemDefinition extends CaseSettings {
  id: string;
  title: string;
  source?: string;
  folder: string;
  casesFolder: string;
  solutionsFolder?: string;
  statementFile?: string;
  limits: Limits;
  comparison: Comparison;
  /** Line n of the answer belongs to line n of the input. */
  oneQueryPerLine: boolean;
  bruteForceMaxBytes?: number;
  /** Empty where the cases are to share 100 points equally. */
  groups: Group[];
  programs: ProblemPrograms;
  /** Present for a Kattis package. */
  package?: PackageRules;
  /** What the user should know of how it is judged. */
  notices?: string[];
}

export interface Problem extends ProblemDefinition {
  /** In judging order. */
  cases: TestCase[];
}

/** The time is null while a package's limit has yet to be measured. */
export function knownLimits({
  limits,
  package: rules,
}: ProblemDefinition): Omit<Limits, 'timeMs'> & { timeMs: number | null } {
  return rules?.timing.isPending ? { ...limits, timeMs: null } : limits;
}

/** A package is read whole, so its definition is a problem already. */
export function hasCases(definition: ProblemDefinition): definition is Problem {
  return definition.package !== undefined;
}

/** Where the problem keeps what a solution must never read. */
export function secretsOf({ folder, casesFolder, solutionsFolder, programs }: ProblemDefinition): string[] {
  return [folder, casesFolder, solutionsFolder, ...Object.values(programs)].filter((path) => path !== undefined);
}
