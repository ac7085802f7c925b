import { checkOptions } from './core/options.ts';
import { libraryReader } from './library/caller.ts';
import {
  type CallOptions,
  type GenerateCall,
  type GradeCall,
  type HardenCall,
  type JudgeCall,
  type OpenHarness,
  openHarness,
  type Problems,
  type StressCall,
  type VerifyCall,
} from './library/open-harness.ts';
import type { GradeReport } from './model/grade.ts';
import type { HardenReport } from './model/harden.ts';
import type { HarnessOptions, Overrides } from './model/options.ts';
import type { Problem } from './model/problem.ts';
import { withReader } from './model/reader.ts';
import type { GenerateReport, Report } from './model/report.ts';
import type { SolutionResult } from './model/result.ts';
import type { StressReport } from './model/stress.ts';
import { loadProblem as load } from './problem/load-problem.ts';

export type {
  LoadCall as LoadOptions,
  OpenHarness as Harness,
  ProblemSnapshot as Snapshot,
  QueuedSubmission,
  SubmitCall as SubmitOptions,
} from './library/open-harness.ts';
export { openHarness } from './library/open-harness.ts';
export { fillRoster, renderFeedback, renderFeedbackZip, renderReport } from './library/render.ts';
export { InputError, type InputErrorCode, JudgeError, type JudgeErrorCode } from './model/errors.ts';
export type { GenerateEvent, GradeEvent, JudgeEvent, StressEvent, SubmitEvent, VerifyEvent } from './model/events.ts';
export type { StudentResult, SubmissionResult } from './model/grade.ts';
export type { Escape, HardenEvent, Mutation } from './model/harden.ts';
export type { StudentMark } from './model/marks.ts';
export type { UploadedFile } from './model/options.ts';
export type { CaseResult, Counterexample } from './model/result.ts';
export type { Region, SimilarPair } from './model/similarity.ts';
export type { Slowest } from './model/stress.ts';
export type { Verdict } from './model/verdict.ts';
export type {
  GenerateReport,
  GradeReport,
  HardenReport,
  HarnessOptions,
  Problem,
  Report,
  SolutionResult,
  StressReport,
};

export interface Options<Event> extends HarnessOptions, CallOptions<Event> {}
export interface JudgeOptions extends HarnessOptions, JudgeCall {}
export interface StressOptions extends HarnessOptions, StressCall {}
export interface HardenOptions extends HarnessOptions, HardenCall {}
export interface GradeOptions extends HarnessOptions, GradeCall {}
export interface VerifyOptions extends HarnessOptions, VerifyCall {}
export interface GenerateOptions extends HarnessOptions, GenerateCall {}

/** `reference` is an id, or the path of a problem folder, a Kattis package or a folder of cases. */
export function loadProblem(reference: string, overrides: Overrides = {}): Problem {
  checkOptions(overrides);
  return withReader(libraryReader(process.cwd()), () => load(reference, overrides));
}

async function once<T>(options: HarnessOptions, call: (harness: OpenHarness) => Promise<T>): Promise<T> {
  const harness = await openHarness(options);
  return call(harness).finally(harness.close);
}

/** Judges the solution in a file or folder. A failing verdict is a result, not an exception. */
export function judge(
  problem: Problem | string,
  solution: string,
  options: JudgeOptions = {},
): Promise<SolutionResult> {
  return once(options, (harness) => harness.judge(problem, solution, options));
}

/** Hunts for an input that breaks the solution, and shrinks it. With `against` and `generator`, `problem` may be null. */
export function stress(
  problem: Problem | string | null | undefined,
  solution: string,
  options: StressOptions = {},
): Promise<StressReport> {
  return once(options, (harness) => harness.stress(problem, solution, options));
}

/** Finds bugs that the problem's cases let through. */
export function harden(problem: Problem | string, options: HardenOptions = {}): Promise<HardenReport> {
  return once(options, (harness) => harness.harden(problem, options));
}

/** Grades the class in a folder or zip. It writes no report. */
export function grade(
  problem: Problem | string,
  submissions: string,
  options: GradeOptions = {},
): Promise<GradeReport> {
  return once(options, (harness) => harness.grade(problem, submissions, options));
}

/** Checks problems, and that each of their solutions gets its verdict. */
export function verify(problems?: Problems, options: VerifyOptions = {}): Promise<Report> {
  return once(options, (harness) => harness.verify(problems, options));
}

/** Brings problems' stored cases up to date. */
export function generate(problems?: Problems, options: GenerateOptions = {}): Promise<GenerateReport> {
  return once(options, (harness) => harness.generate(problems, options));
}
