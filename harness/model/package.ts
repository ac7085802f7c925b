// What a Kattis package says beyond what every problem does.
import type { GradedGroup } from './grading.ts';

export type PackageVersion = 'legacy' | '2023-07' | '2025-09';

export const PACKAGE_VERDICTS = ['AC', 'WA', 'TLE', 'RTE'] as const;
export type PackageVerdict = (typeof PACKAGE_VERDICTS)[number];

/** One demand on an example submission, from its folder or from submissions.yaml. */
export interface Requirement {
  /** A glob of groups or cases; absent for all of them. */
  scope?: string;
  permitted?: PackageVerdict[];
  required?: PackageVerdict[];
  /** Inclusive. */
  score?: [number, number];
  message?: string;
  /** Accepted on the whole, but short of the best score. */
  isPartial?: boolean;
  /** Which bound on the time limit its slowest case gives. */
  bounds?: 'lower' | 'upper';
}

export interface ExampleSubmission {
  /** Its path under submissions/. */
  name: string;
  requirements: Requirement[];
  language?: string;
  entrypoint?: string;
  isModel?: boolean;
}

export interface Timing {
  /** The package gives no limit, and none has been measured or chosen yet. */
  isPending: boolean;
  /** The limit is at least this many times the slowest run that has to finish... */
  multiplier: number;
  /** ...and a run that has to be too slow takes at least this many times the limit. */
  margin: number;
  resolutionMs: number;
}

export interface IncludedFile {
  key: string;
  text: string;
}

/** For every input validator, or for each by name. */
export type ValidatorArgs = string[] | Record<string, string[]>;

/** Plain data, and every path in it is relative to the package. */
export interface PackageRules {
  version: PackageVersion;
  isScored: boolean;
  prefersLowScores: boolean;
  grading: GradedGroup;
  /** By group, the best score of an accepted submission. It stands in where there is no maximum. */
  bestKnown?: Record<string, number>;
  timing: Timing;
  /** By `name` and by `name.variant`. */
  constants: Record<string, string>;
  /** By the format's code for a language, or `default`. */
  included: Record<string, IncludedFile[]>;
  /** The codes of the only languages allowed. */
  languages?: string[];
  codeKiB?: number;
  inputValidators: string[];
  /** Each different way in which the cases call them. */
  validatorArgs: ValidatorArgs[];
  /** Breaches of the format that need not stop `run`, and that fail `verify`. */
  flaws: string[];
}

/** An undefined name stays as it is. */
export function withConstants(text: string, constants: Record<string, string>): string {
  return text.replace(/\{\{(\w+(?:\.\w+)?)\}\}/g, (whole, name: string) =>
    Object.hasOwn(constants, name) ? (constants[name] as string) : whole,
  );
}
