import type { Limits } from './limits.ts';
import type { Scoring } from './scoring-tree.ts';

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
  mode: (typeof COMPARISON_MODES)[number] | 'kattis' | 'values';
  /** `kattis` only. */
  flags?: ValidatorFlags;
  /** Absolute or relative, whichever is kinder; `float` and `values` only. */
  tolerance?: number;
}

/** What a driver imports the solution as. */
export const SOLUTION_MODULE = 'tiltyard/solution';
export const TESTLIB_HEADER = 'testlib.h';
export const SAMPLE_GROUP = 'sample';
export const REGRESSION_GROUP = 'regression';
/** The group of the cases that lie directly in the cases folder. */
export const TOP_GROUP = 'tests';

/** The case's first folder, or the deeper one that is among the scored `groups`. */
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
  /** The folders, test files, blocks or tests that are in it, where its name does not say. */
  tests?: string[];
  /** The teacher's advice for a student who fails it. */
  hint?: string;
}

/** A file that a case puts in the working folder. */
export interface CaseFile {
  /** Its path there, with forward slashes. */
  key: string;
  /** Where it is stored. */
  file: string;
}

/** What a program is given besides its standard input. */
export interface Invocation {
  solutionArgs?: string[];
  solutionFiles?: CaseFile[];
}

/** Where one case is judged differently from the rest of its problem. */
export interface CaseSettings extends Invocation {
  comparison?: Comparison;
  checkerArgs?: string[];
  /** Which test it is, in a problem of test files. */
  test?: { file: string; index: number };
}

/** For every input validator, or for each by name. */
export type ValidatorArgs = string[] | Record<string, string[]>;

export interface TestCase extends CaseSettings {
  /** The input's path under the cases folder, with forward slashes and no extension. */
  name: string;
  group: string;
  inputFile: string;
  /** It has only arguments or files. `inputFile` does not exist, and the input is empty. */
  lacksInput?: boolean;
  answerFile: string;
  validatorArgs?: ValidatorArgs;
}

export interface Sample {
  name: string;
  args?: string[];
  /** The paths of its files in the working folder. */
  files?: string[];
  input?: string;
  answer?: string;
  /** In place of the other two, in an interactive problem. */
  interaction?: string;
  /** The input and the answer are the two sides of a dialogue, and not what the interactor is given. */
  isDialogue?: boolean;
  /** In place of all those, the source of a public test file. */
  tests?: string;
}

/** The paths of the problem's own programs. Judging needs only the last three. */
export interface ProblemPrograms {
  generator?: string;
  validator?: string;
  reference?: string;
  bruteForce?: string;
  checker?: string;
  interactor?: string;
  /** It starts the program, and imports the solution. */
  driver?: string;
}

export type Role = keyof ProblemPrograms;

/** The two ways of calling a checker, interactor or validator that is a program. */
export const PROTOCOLS = ['kattis', 'testlib'] as const;
export type ProtocolName = (typeof PROTOCOLS)[number];

/** A file that is named like one of those, and is not taken for it. */
export interface UnusedProgram {
  role: Role;
  file?: string;
  complaint: string;
  fix: string;
  /** It may not be meant for the role, so it stops nothing but grading. */
  isHarmless?: boolean;
}

/** How the time limit relates to the example solutions. */
export interface TimeLimitRule {
  /** The problem gives no limit, and none has been measured or chosen yet. */
  isPending: boolean;
  /** The limit is at least this many times the slowest run that has to finish... */
  multiplier: number;
  /** ...and a run that has to be too slow takes at least this many times the limit. */
  margin: number;
  resolutionMs: number;
}

export interface SubmissionRules {
  /** Files laid over a submission, by the id of its language or `default`. */
  included?: Record<string, { key: string; text: string }[]>;
  /** The ids of the only languages allowed. */
  languages?: string[];
  codeKiB?: number;
  /** A first line that names Python 2 is meant. */
  heedsShebang?: boolean;
}

/** The paths of a problem's files, by their keys under its folder. */
export interface TestFiles extends Record<'tests' | 'provided' | 'others', Record<string, string>> {
  /** The keys of test files that are left out, because of the folder that they are in. */
  copies: string[];
  /** The keys of the files in a folder of model answers, which is left out too. */
  answers?: string[];
  emptyFolders?: string[];
  /** The folders from that of the project that it is a part of down to its own. Keys that start with ../ lead up them. */
  trail?: string[];
  /** By their keys, the contents of files that a kit has in its record, which are read in place of any on disk. */
  texts?: Record<string, string>;
}

export const RUNNER_NAMES = [
  'jest',
  'vitest',
  'mocha',
  'jasmine',
  'node',
  'tsc',
  'pytest',
  'unittest',
  'junit',
  'page',
] as const;

/** A test runner that tiltyard knows, or any command. With no `report` in JUnit's XML, its exit code is the one case. */
export type RunnerChoice = (typeof RUNNER_NAMES)[number] | { command: string[]; report?: string };

/** Everything about a problem but its cases, which may not have been generated yet. */
export interface ProblemDefinition extends CaseSettings {
  /** Which reader gave it, if any did. Only problem/ may ask. */
  format?: string;
  id: string;
  title: string;
  source?: string;
  folder: string;
  casesFolder: string;
  /** The zip or other file that it was read from. Its folders are then temporary. */
  packedIn?: string;
  /** The folder that was named, where that only wraps the problem. */
  wrappedIn?: string;
  /** The real paths of the folders that are being judged. Nothing in them is a part of the problem. */
  handedIn?: string[];
  /** The patterns of the only cases that will be judged, so that a fault in another stops nothing. */
  wantedCases?: string[];
  /** What an accepted solution wrote to stderr is kept too, and more of it. */
  keepsStderr?: boolean;
  /** The command named only the user's own solution, whose imports may therefore lead anywhere but to the problem. */
  isUsersOwn?: boolean;
  solutionsFolder?: string;
  statementFile?: string;
  limits: Limits;
  /** The time limit was given, and is not the default. */
  hasOwnTimeLimit?: boolean;
  hasOwnMemoryLimit?: boolean;
  comparison: Comparison;
  /** Line n of the answer belongs to line n of the input. */
  oneQueryPerLine: boolean;
  bruteForceMaxBytes?: number;
  /** The function or class of the solution's that each case calls. */
  call?: string;
  /** That class's methods for which some answer has a result, and those for which none has. */
  valuedMethods?: string[];
  voidMethods?: string[];
  /** Where its cases are tests. It has none until a harness has listed them. */
  testFiles?: TestFiles;
  /** Where its folder does not show it. */
  runner?: RunnerChoice;
  /** Patterns of its files: the teacher's, the students', and the public tests outside sample/. */
  provided?: string[];
  submitted?: string[];
  publicTests?: string[];
  /** Jars and folders of them, besides lib/. */
  classpath?: string[];
  /** The file or folder that students start from. */
  starter?: string;
  /** Skipped tests are cases too. */
  runSkipped?: boolean;
  /** The npm packages that solutions may import, besides those that the workspace allows. */
  packages?: string[];
  /** Empty where the cases are to share 100 points equally. */
  groups: Group[];
  programs: ProblemPrograms;
  /** Those of them that the user named in the command, and that are therefore the user's own. */
  namedPrograms?: string[];
  /** How the programs at these paths are called. For any other, the compiler knows. */
  protocols?: Record<string, ProtocolName>;
  /** What the number means when a testlib checker gives part of the credit, where the problem says. */
  checkerScores?: 'points' | 'percent';
  /** The checker or interactor may have a solution run again on another input, up to this many times in all. */
  mostPasses?: number;
  /** Each is also among the `notices`. */
  unusedPrograms?: UnusedProgram[];
  /** Input validators besides `programs.validator`, which takes their place. */
  validators?: string[];
  /** Values for `{{name}}` in the problem's own programs. With them, a folder of those is taken whole. */
  constants?: Record<string, string>;
  timing?: TimeLimitRule;
  submissions?: SubmissionRules;
  /** Only output over the limit is OLE: a run that prints less until time is up is simply too slow. */
  hasExactOutputLimit?: boolean;
  /** It is a student's kit, whose cases earn no points. */
  isPublicOnly?: boolean;
  /** While one case is being shrunk, its group, whose limits the smaller inputs keep. */
  group?: string;
  /** Texts to look for in what the checker tells the judges. */
  soughtMessages?: string[];
  /** Links that must not be followed, in parts that judging may do without. Each has its refusal. */
  unsoundLinks?: { path: string; complaint: string }[];
  /** Breaches of its format that need not stop `run`, and that fail `verify`. */
  flaws?: string[];
  /** Where they are read with the rest. */
  cases?: TestCase[];
  scoring?: Scoring;
  /** What the user should know of how it is judged. */
  notices?: string[];
}

export interface Problem extends ProblemDefinition {
  /** In judging order. */
  cases: TestCase[];
  scoring: Scoring;
}

/** The time is null while the limit has yet to be measured. */
export function knownLimits({ limits, timing }: ProblemDefinition): Omit<Limits, 'timeMs'> & { timeMs: number | null } {
  return timing?.isPending ? { ...limits, timeMs: null } : limits;
}

export function hasCases(definition: ProblemDefinition): definition is Problem {
  return definition.cases !== undefined;
}

/** Its input is all that it gives a solution, so a copy of that is the same case. */
export const isPlain = ({ solutionArgs, solutionFiles }: TestCase): boolean => !solutionArgs && !solutionFiles;

/** Those that a solution has to pass for full points. */
export function scoredCases({ cases, groups, scoring }: Problem): TestCase[] {
  const scored = cases.filter(({ group }) => groups.some(({ name, points }) => name === group && points > 0));
  return scoring.isPassFail || scored.length === 0 ? cases : scored;
}

/** All that the user should be told before trusting a result. */
export function noticesOf({ flaws = [], notices = [] }: ProblemDefinition): string[] {
  return [...flaws, ...notices];
}

/** An undefined name stays as it is. */
export function withConstants(text: string, constants: Record<string, string>): string {
  return text.replace(/\{\{(\w+(?:\.\w+)?)\}\}/g, (whole, name: string) =>
    Object.hasOwn(constants, name) ? (constants[name] as string) : whole,
  );
}

/** Where the problem keeps what a solution must never read. */
export function secretsOf({ folder, casesFolder, solutionsFolder, packedIn, programs }: ProblemDefinition): string[] {
  return [folder, casesFolder, solutionsFolder, packedIn, ...Object.values(programs)].filter(
    (path) => path !== undefined,
  );
}

/** Between the file, the blocks and the title in a test's name. */
export const TEST_STEP = ' > ';
