import { readSolution } from './compile/read-solution.ts';
import { gradeClass } from './grade/grade.ts';
import { readRoster } from './grade/roster/read-roster.ts';
import { type Machine, openMachine } from './judge/machine.ts';
import { runSolutions } from './judge/run.ts';
import type { GradeEvent, JudgeEvent, StressEvent } from './model/events.ts';
import type { GradeReport } from './model/grade.ts';
import type { Limits } from './model/limits.ts';
import type { Comparison, Problem } from './model/problem.ts';
import type { SolutionResult } from './model/result.ts';
import type { StressReport } from './model/stress.ts';
import { loadDefinition } from './problem/definition.ts';
import { loadProblem as load } from './problem/load-problem.ts';
import { stressSolution } from './stress/stress.ts';

export { InputError, JudgeError } from './model/errors.ts';
export type { StudentResult } from './model/grade.ts';
export type { CaseResult, Counterexample } from './model/result.ts';
export type { Verdict } from './model/verdict.ts';
export type { GradeEvent, GradeReport, JudgeEvent, Problem, SolutionResult, StressEvent, StressReport };

export interface Options<Event> {
  jobs?: number;
  sandbox?: 'native' | 'portable';
  unconfined?: boolean;
  typecheck?: boolean;
  /** Stops every program, after which the call rejects with the signal's reason. */
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

export interface JudgeOptions extends Options<JudgeEvent> {
  cases?: string[];
  include?: string[];
  failFast?: boolean;
}

export interface StressOptions extends Options<StressEvent> {
  seed?: number;
  runs?: number;
  seconds?: number;
  shrinkSeconds?: number;
  include?: string[];
}

export interface GradeOptions extends Options<GradeEvent> {
  /** The path of an exported gradebook or worksheet, which adds those who submitted nothing. */
  roster?: string;
  column?: string;
  points?: number;
  entries?: string[];
  huntSeconds?: number;
  /** Where to remember results between calls. Without it, every case is run. */
  cacheFolder?: string;
}

async function onMachine<T>(
  options: Omit<Options<never>, 'onEvent'>,
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  options.signal?.throwIfAborted();
  return work(await openMachine(options)).finally(() => options.signal?.throwIfAborted());
}

const asProblem = (problem: Problem | string): Problem => (typeof problem === 'string' ? load(problem) : problem);

/** `reference` is an id, or the path of a problem folder, a Kattis package or a folder of cases. */
export function loadProblem(reference: string, overrides?: Partial<Limits> & { comparison?: Comparison }): Problem {
  return load(reference, overrides);
}

/** Judges the solution in a file or folder. A failing verdict is a result, not an exception. */
export function judge(
  problem: Problem | string,
  solution: string,
  options: JudgeOptions = {},
): Promise<SolutionResult> {
  return onMachine(options, async (machine) => {
    const { results } = await runSolutions(machine, asProblem(problem), [solution], options);
    return results[0] as SolutionResult;
  });
}

/** Hunts for an input that breaks the solution, and shrinks it. */
export function stress(
  problem: Problem | string,
  solution: string,
  options: StressOptions = {},
): Promise<StressReport> {
  return onMachine(options, (machine) => {
    const definition = typeof problem === 'string' ? loadDefinition(problem) : problem;
    return stressSolution(machine, definition, readSolution(solution, definition, options.include), options);
  });
}

/** Grades the class in a folder or zip. It writes no report. */
export function grade(
  problem: Problem | string,
  submissions: string,
  options: GradeOptions = {},
): Promise<GradeReport> {
  return onMachine(options, async (machine) => {
    const roster = options.roster === undefined ? undefined : readRoster(options.roster, options);
    return (await gradeClass(machine, asProblem(problem), submissions, { ...options, roster })).report;
  });
}
