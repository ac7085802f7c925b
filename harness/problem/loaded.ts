import type { ProblemDefinition, SubmissionRules, TestCase, TimeLimitRule, ValidatorArgs } from '../model/problem.ts';
import type { Scoring, ScoringGroup } from '../model/scoring-tree.ts';

/** A package's own terms. Nothing is judged by them, but the library's `loadProblem` shows them. */
export interface PackageRules extends SubmissionRules {
  version: 'legacy' | '2023-07' | '2025-09';
  isScored: boolean;
  prefersLowScores: boolean;
  grading: ScoringGroup;
  bestKnown?: Scoring['bestKnown'];
  timing: TimeLimitRule;
  constants: Record<string, string>;
  included: NonNullable<SubmissionRules['included']>;
  inputValidators: string[];
  validatorArgs: ValidatorArgs[];
  flaws: string[];
}

/** As the library gives and takes it. A program may also write one itself, with no scoring tree. */
export interface LoadedProblem extends ProblemDefinition {
  cases: TestCase[];
  package?: PackageRules;
}
