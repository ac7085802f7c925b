import { runtimeFor } from '../compile/compile.ts';
import { Languages } from '../compile/languages/table.ts';
import type { Source } from '../compile/source.ts';
import type { JudgeEvent } from '../model/events.ts';
import { noticesOf } from '../model/problem.ts';
import { newReport, type Report } from '../model/report.ts';
import { FAILURES } from '../model/verdict.ts';
import { chooseCases } from '../problem/cases.ts';
import type { Snapshot } from './snapshot.ts';
import { submitSources } from './submit.ts';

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

export async function runSolutions(snapshot: Snapshot, sources: Source[], options: RunOptions): Promise<Report> {
  const { problem, machine } = snapshot;
  const report = { ...newReport('run'), notices: noticesOf(problem) };
  // A missing toolchain is for the user to put right, not a verdict.
  for (const source of sources) await runtimeFor(machine.sandbox, new Languages(problem.languages), source);
  const isFirst = ({ name }: { name: string }): number => Number(options.first?.includes(name) ?? false);
  const request = {
    cases: chooseCases(problem, options.cases).toSorted((left, right) => isFirst(right) - isFirst(left)),
    typecheck: options.typecheck,
    stopAfter: options.failFast ? FAILURES : [],
  };
  const results = await submitSources(snapshot, sources, request, options.onEvent);
  return { ...report, results, interrupted: machine.signal.aborted || undefined };
}
