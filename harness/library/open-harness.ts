import { Harness } from '../core/harness.ts';
import { checkOptions } from '../core/options.ts';
import { readAssignment } from '../grade/assignment/read-assignment.ts';
import { courseworkOf } from '../grade/coursework.ts';
import type { ClassLayout } from '../grade/intake/layout.ts';
import { readRoster } from '../grade/roster/read-roster.ts';
import { InputError } from '../model/errors.ts';
import type { GenerateEvent, GradeEvent, JudgeEvent, StressEvent, VerifyEvent } from '../model/events.ts';
import type { GradeReport } from '../model/grade.ts';
import type { HardenEvent, HardenOptions, HardenReport } from '../model/harden.ts';
import type { HarnessOptions, HuntOptions, LooseFiles, Overrides, StressOptions } from '../model/options.ts';
import type { Problem } from '../model/problem.ts';
import type { GenerateReport, Report } from '../model/report.ts';
import type { SolutionResult } from '../model/result.ts';
import type { StressReport } from '../model/stress.ts';
import { withExtras } from './extras.ts';

export interface CallOptions<Event> extends Overrides {
  typecheck?: boolean;
  /** Stops this call's programs, after which it rejects with the signal's reason. */
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

export interface JudgeCall extends CallOptions<JudgeEvent>, Pick<LooseFiles, 'checker'> {
  cases?: string[];
  include?: string[];
  failFast?: boolean;
}

export interface StressCall extends CallOptions<StressEvent>, LooseFiles, StressOptions {
  include?: string[];
  save?: boolean;
}

export interface HardenCall extends Omit<CallOptions<HardenEvent>, 'typecheck'>, LooseFiles, HardenOptions {}

export interface GradeCall extends CallOptions<GradeEvent>, HuntOptions {
  /** The path of an exported gradebook or worksheet, which adds those who submitted nothing. */
  roster?: string;
  column?: string;
  points?: number;
  entries?: string[];
  /** A WHATWG label, for CSV files and file names that are not UTF-8. */
  encoding?: string;
  /** In place of the guess about wrappers and platforms. */
  layout?: ClassLayout;
  /** Whether the work is groups' or each student's own, where the names leave that open. */
  teams?: boolean;
  /** Take each repository's last commit for its hand-in time, where the platform gives none. */
  gitTimes?: boolean;
  /** The paths of the adjustments and of the starter code, in place of an assignment's own. */
  adjustments?: string;
  starter?: string;
  /** The folder that holds earlier JSON reports, to find `changes` by. */
  reportFolder?: string;
  /** Where to remember results between calls. Without it, every case is run. */
  cacheFolder?: string;
}

export interface VerifyCall extends CallOptions<VerifyEvent> {
  /** Leaves out what has passed before and has not changed since. */
  cache?: boolean;
  failFast?: boolean;
}

export interface GenerateCall extends Pick<CallOptions<GenerateEvent>, 'packages' | 'signal' | 'onEvent'> {
  /** Write nothing, and only say what differs. */
  check?: boolean;
}

/** One problem, several or, left out, all of the workspace's. */
export type Problems = Problem | string | (Problem | string)[] | null;

/** Calls made at the same time share its cores. */
export interface OpenHarness {
  /** Judges the solution in a file or folder. A failing verdict is a result, not an exception. */
  judge(problem: Problem | string, solution: string, options?: JudgeCall): Promise<SolutionResult>;
  /** Hunts for an input that breaks the solution, and shrinks it. With `against` and `generator`, `problem` may be null. */
  stress(problem: Problem | string | null | undefined, solution: string, options?: StressCall): Promise<StressReport>;
  /** Finds bugs that the problem's cases let through. */
  harden(problem: Problem | string, options?: HardenCall): Promise<HardenReport>;
  /** Grades the class in a folder or zip, on one problem or on an assignment.yaml. It writes no report. */
  grade(problem: Problem | string, submissions: string, options?: GradeCall): Promise<GradeReport>;
  /** Checks problems, and that each of their solutions gets its verdict. */
  verify(problems?: Problems, options?: VerifyCall): Promise<Report>;
  /** Brings problems' stored cases up to date. */
  generate(problems?: Problems, options?: GenerateCall): Promise<GenerateReport>;
  /** Stops any call that is still going, and removes what was compiled. */
  close(): Promise<void>;
}

export async function openHarness(settings: HarnessOptions = {}): Promise<OpenHarness> {
  const harness = await Harness.open(settings);
  /** Part of a result must not pass for all of it. */
  const whole = async <T>({ signal }: { signal?: AbortSignal }, work: () => Promise<T>): Promise<T> => {
    signal?.throwIfAborted();
    return work().finally(() => {
      signal?.throwIfAborted();
      if (harness.closing.aborted)
        throw new InputError('The harness is closed.', 'Wait for its calls before you close it, or open another.');
    });
  };
  return {
    async judge(problem, solution, options = {}) {
      const { report, context } = await whole(options, () => harness.run(problem, [solution], options));
      return withExtras(report.results[0] as SolutionResult, { context });
    },
    stress: (problem, solution, options = {}) => whole(options, () => harness.stress(problem, solution, options)),
    harden: (problem, options = {}) => whole(options, () => harness.harden(problem, options)),
    async grade(problem, submissions, options = {}) {
      checkOptions(options);
      const roster = options.roster === undefined ? undefined : readRoster(options.roster, options);
      const { report, context } = await whole(options, () => {
        const assignment = typeof problem === 'string' ? readAssignment(problem, submissions) : undefined;
        const work = assignment ? courseworkOf(assignment) : { problems: [problem] };
        return harness.grade(work, submissions, { ...options, roster });
      });
      return withExtras(report, { context, roster });
    },
    async verify(problems, options = {}) {
      const { report, context } = await whole(options, () => harness.verify([problems ?? []].flat(), options));
      return withExtras(report, { context });
    },
    generate: (problems, options = {}) => whole(options, () => harness.generate([problems ?? []].flat(), options)),
    close: () => harness.close(),
  };
}
