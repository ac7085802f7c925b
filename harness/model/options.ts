// The options of calls. Like all of model/, they name no type of Node's, which a user of the library may lack.

import type { Comparison } from './comparison.ts';
import type { StressEvent } from './events.ts';
import type { Limits } from './limits.ts';
import type { SandboxRecord } from './result.ts';

export interface Overrides extends Partial<Limits> {
  comparison?: Comparison;
  /** In a problem of test files, also run those that are skipped. */
  runSkipped?: boolean;
  /** Installed npm packages that programs may import, besides those that the problem and the workspace allow. */
  packages?: string[];
}

/** Work of low priority waits behind all other. */
export const PRIORITIES = ['normal', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface SandboxOptions {
  /** By default, the best that this machine has. */
  sandbox?: SandboxRecord['name'];
  /** Run programs with the user's own access, even where they could be confined. */
  unconfined?: boolean;
}

export interface HarnessOptions extends SandboxOptions {
  /** Where ids are looked up, and the settings for problems that lie in no workspace. By default, the current folder. */
  workspace?: string;
  /** How many programs run at once; by default, one for each core. */
  jobs?: number;
}

/** The paths of programs that take the place of the problem's own. */
export interface LooseFiles {
  against?: string;
  generator?: string;
  validator?: string;
  checker?: string;
}

/** Any of these has `grade` stress-test each full-marks submission. */
export interface HuntOptions {
  hunt?: boolean;
  /** How many inputs to try on each. */
  huntRuns?: number;
  /** The longest to spend on each. Given alone, it is the only bound. */
  huntSeconds?: number;
  /** Store what it finds as cases that earn points, for the next grading. */
  save?: boolean;
  /** Where to. By default, the last group with points in which an input is valid. */
  group?: string;
}

export interface StressOptions {
  seed?: number;
  runs?: number;
  seconds?: number;
  shrinkSeconds?: number;
  /** A fresh process for every input, with no screening. */
  fresh?: boolean;
  /** In place of a counterexample, find the input that takes longest, or the one that takes most memory. */
  slowest?: boolean;
  mostMemory?: boolean;
  typecheck?: boolean;
  onEvent?: (event: StressEvent) => void;
}
