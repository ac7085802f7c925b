import { runtimeFor } from '../compile/compile.ts';
import { readSolution } from '../compile/read-solution.ts';
import type { JudgeEvent } from '../model/events.ts';
import type { Problem } from '../model/problem.ts';
import { newReport, type Report } from '../model/report.ts';
import { FAILURES } from '../model/verdict.ts';
import { chooseCases } from '../problem/cases.ts';
import { calibrate, noticesOf } from './calibrate.ts';
import { judgeSolutions } from './judge-solutions.ts';
import { localJudge } from './local-judge.ts';
import type { Machine } from './machine.ts';

export interface RunOptions {
  /** Names, groups or patterns with `*`; by default, every case. */
  cases?: string[];
  /** The names of cases to judge before the others. */
  first?: string[];
  /** Other files and folders that the solutions may import. */
  include?: string[];
  typecheck?: boolean;
  failFast?: boolean;
  onEvent?: (event: JudgeEvent) => void;
}

/** Judges the solutions at these paths. */
export async function runSolutions(
  machine: Machine,
  given: Problem,
  paths: string[],
  options: RunOptions,
): Promise<Report> {
  const problem = await calibrate(machine, given);
  const report = { ...newReport('run'), notices: problem.package && noticesOf(problem) };
  const sources = paths.map((path) => readSolution(path, problem, options.include));
  // A missing toolchain is for the user to put right, not a verdict.
  for (const source of sources) await runtimeFor(machine.sandbox, source);
  const isFirst = ({ name }: { name: string }): number => Number(options.first?.includes(name) ?? false);
  const task = {
    problem,
    cases: chooseCases(problem, options.cases).toSorted((left, right) => isFirst(right) - isFirst(left)),
    typecheck: options.typecheck,
    stopAfter: options.failFast ? FAILURES : [],
  };
  const results = await judgeSolutions(localJudge(machine), sources, task, options.onEvent);
  return { ...report, results, interrupted: machine.signal?.aborted || undefined };
}
