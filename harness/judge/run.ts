import { runtimeFor } from '../compile/compile.ts';
import { Languages } from '../compile/languages/table.ts';
import type { Source } from '../compile/source.ts';
import type { JudgeEvent } from '../model/events.ts';
import { noticesOf } from '../model/problem.ts';
import { newReport, type Report } from '../model/report.ts';
import { FAILURES } from '../model/verdict.ts';
import { chooseCases } from '../problem/cases.ts';
import { judgeSolutions } from './judge-solutions.ts';
import type { LocalJudge } from './local-judge.ts';
import type { Prepared } from './rules.ts';

export interface RunOptions {
  /** Names, groups or patterns with `*`; by default, every case. */
  cases?: string[];
  /** The names of cases to judge before the others. */
  first?: string[];
  typecheck?: boolean;
  failFast?: boolean;
  onEvent?: (event: JudgeEvent) => void;
  /** For what is worth saying only once the verdicts are known. */
  onNotice?: (notice: string) => void;
}

export async function runSolutions(
  judge: LocalJudge,
  problem: Prepared,
  sources: Source[],
  options: RunOptions,
): Promise<Report> {
  const report = { ...newReport('run'), notices: problem.notices && noticesOf(problem) };
  // A missing toolchain is for the user to put right, not a verdict.
  for (const source of sources) await runtimeFor(judge.machine.sandbox, new Languages(problem.languages), source);
  const isFirst = ({ name }: { name: string }): number => Number(options.first?.includes(name) ?? false);
  const task = {
    problem,
    cases: chooseCases(problem, options.cases).toSorted((left, right) => isFirst(right) - isFirst(left)),
    typecheck: options.typecheck,
    stopAfter: options.failFast ? FAILURES : [],
  };
  const results = await judgeSolutions(judge, sources, task, options.onEvent);
  return { ...report, results, interrupted: judge.signal.aborted || undefined };
}
