import type { Limits } from './limits.ts';
import type { Verdict } from './verdict.ts';

/** A short stretch of one line, split around the characters that differ. */
export interface MarkedLine {
  before: string;
  marked: string;
  after: string;
}

export interface DiffLine {
  kind: 'same' | 'expected' | 'actual';
  text: string;
}

export interface Difference {
  /** In the answer, counted from 1. */
  line: number;
  /** Null where that side has already ended. */
  expected: MarkedLine | null;
  actual: MarkedLine | null;
  /** The input line that this answer line belongs to, where the problem has one query per line. */
  query?: string;
  diff: DiffLine[];
}

/** A case of a problem that names a function or class. Each text is JavaScript, of bounded size. */
export interface CallEvidence {
  /** For a class, a line for each call, up to the one that failed. */
  text: string;
  expected?: string;
  actual?: string;
  /** The path to the first part of the result that is wrong, and what is wrong there. */
  difference?: string;
}

export interface SourceLocation {
  file: string;
  line: number;
  /** The text of that line. */
  code: string;
}

export interface Diagnostic {
  message: string;
  location?: SourceLocation;
  hints?: string[];
}

/** One line of an interactive case. */
export interface Utterance {
  from: 'solution' | 'interactor';
  text: string;
  /** Lines before this one were left out. */
  afterGap?: boolean;
}

export interface Outcome {
  verdict: Verdict;
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
  /** From a checker's score.txt and score_multiplier.txt. */
  points?: number;
  pointsShare?: number;
  /** Its checker gave `points` in place of a verdict, so it is wrong if it earns none of what it is worth. */
  failsAtZero?: boolean;
  transcript?: Utterance[];
  /** The rest is evidence, present on failures only and bounded in size. */
  message?: string;
  /** Present where `message` is for judges only: what a student reads in its place, which may be nothing. */
  teamMessage?: string;
  /** Those of the problem's `soughtMessages` that the checker's whole message holds. */
  foundMessages?: string[];
  /** The rest of what a failed test said, such as the values that it compared. */
  details?: string;
  location?: SourceLocation;
  difference?: Difference;
  call?: CallEvidence;
  hints?: string[];
  /** It died for want of a module that the compiler could not find either, or of what the problem calls. */
  lacksModule?: boolean;
  /** What confinement did not let it do. */
  refused?: string[];
  /** The solution's arguments, and the paths of the case's files in its working folder. */
  args?: string[];
  files?: string[];
  input?: string;
  /** Its opening, where a checker ruled and so there is no difference to show. */
  stdout?: string;
  stderr?: string;
  /** In place of `stderr`, where the problem calls the solution: the end of all that it printed. */
  printed?: string;
  /** The figures come from a second run with no other case running. */
  rerunAlone?: boolean;
}

/** An outcome without its figures. */
export type Finding = Omit<Outcome, 'cpuMs' | 'wallMs' | 'memoryKiB'>;

export interface CaseResult extends Outcome {
  name: string;
}

/** A failure that a fresh process showed, with its whole input. */
export interface Failure extends Outcome {
  input: string;
  expected: string;
  /** Its first MiB. */
  actual: string;
}

/** Editing the generator's random choices; trying more of its seeds; editing the input, with the validator's consent. */
export type ShrinkMethod = 'choices' | 'seeds' | 'edits';

export interface Counterexample extends Failure {
  /** How shrinking ended. */
  shrinking: 'complete' | 'out-of-time' | 'interrupted';
  /** The ways that were tried, in order. */
  shrunkBy?: ShrinkMethod[];
  /** Why each validator that could not be run could not. The input itself is then never edited. */
  unusableValidators?: string[];
  originalBytes: number;
  /** The input before shrinking, where it came from a generator that prints, and there is no validator. */
  original?: string;
}

export interface GroupScore {
  name: string;
  score: number;
  maxScore: number;
  /** The rule by which it earned less than its passed cases suggest. */
  rule?: string;
  /** The teacher's, where it was failed. */
  hint?: string;
}

export interface Score {
  score: number;
  maxScore: number;
  groups: GroupScore[];
}

export type Protection = 'limits' | 'files' | 'network' | 'processes' | 'quotas' | 'node-permissions';

export interface SandboxRecord {
  name: 'native' | 'portable';
  /** Whether it is safe to run a stranger's code this way. */
  confined: boolean;
  protections: Protection[];
}

/** A file or folder that was handed in, and is no part of the program. */
export interface SetAside {
  path: string;
  reason: string;
}

/** What a result was judged on. */
export interface Origin {
  sandbox: SandboxRecord;
  runtime: string;
  /** Its host and process id, under `grade --queue`. */
  worker?: string;
  setAside?: SetAside[];
  /** What a test runner had to say besides its results. */
  remarks?: string[];
}

/** The longer form is for a solution that has the right verdict, but breaks another requirement. */
export type Expected = Verdict | `${Verdict} within its requirements`;

export interface SolutionResult extends Score, Omit<Origin, 'remarks'> {
  problem: string;
  solution: string;
  verdict: Verdict;
  cases: CaseResult[];
  /** Chosen cases that were not run: after a compile error, an early stop or an interruption. */
  skipped: number;
  /** Why it did not compile, or why the judge failed before any case. */
  diagnostics?: Diagnostic[];
  /** Its verdict is JE because it passes what no honest program can. */
  isSuspect?: boolean;
  /** How the program was chosen among the files. */
  notes?: string[];
  /** The problem's kind, unless that is batch. */
  kind?: 'interactive' | 'multi-pass' | 'call' | 'tests';
  /** What was judged is its own tests. */
  marks?: 'tests';
  /** It was judged by a student's kit, so its score says nothing of a grade. */
  publicOnly?: boolean;
  /** The verdict that its folder promises; `verify` only. */
  expected?: Expected;
  /** From `run --shrink` or `grade --hunt`. */
  counterexample?: Counterexample;
  limits: Limits;
}

/** The most that any of the cases used. */
export function peakOf(cases: Outcome[], key: 'cpuMs' | 'memoryKiB'): number {
  return Math.max(...cases.map((each) => each[key]));
}
