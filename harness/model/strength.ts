import type { Expected } from './result.ts';
import type { Verdict } from './verdict.ts';

/** How the cases dealt with one solution that is meant to fail. */
export interface Rejection {
  solution: string;
  expected: Expected;
  rejectedBy: { case: string; verdict: Verdict }[];
  /** How many of the last cases it never met. Any of them might reject it too. */
  notRun: number;
}

/** A solution's CPU time on its slowest case. */
export interface Timing {
  solution: string;
  case: string;
  cpuMs: number;
}

export interface TimeMargin {
  limitMs: number;
  slowestAccepted?: Timing;
  /** `isLowerBound`: it went over the limit, so it may have been stopped, and it met no later case. */
  fastestTooSlow?: Timing & { isLowerBound: boolean };
}

export interface Coverage {
  /** In judging order. */
  cases: string[];
  rejections: Rejection[];
  /** Solutions that met every case, and would be accepted but for this one. */
  caughtByOneCase: { solution: string; case: string }[];
}

/** How well a problem's cases tell right solutions from wrong ones. It is advice, and never a failure. */
export interface TestStrength {
  problem: string;
  /** Absent where solutions stopped at their first failure. */
  coverage?: Coverage;
  /** Each list names cases that have the same input. */
  duplicates: string[][];
  margin: TimeMargin;
}
