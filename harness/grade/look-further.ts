import type { Source } from '../compile/source.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import type { GradeEvent } from '../model/events.ts';
import type { GradeReport } from '../model/grade.ts';
import { type Comparing, compareClass } from './compare-class.ts';
import { huntFullMarks, isHuntable } from './hunt.ts';

export interface Grading {
  report: GradeReport;
  /** By problem, and then by student id. */
  sources: Map<string, Map<string, Source>>;
}

interface Looking extends Comparing {
  huntSeconds?: number;
  onEvent?: (event: GradeEvent) => void;
}

/** What changes no grade, and so must not keep the grades from being written if it is interrupted. */
export async function lookFurther(
  local: LocalJudge,
  problems: Prepared[],
  { report, sources }: Grading,
  { huntSeconds: seconds, onEvent, ...comparing }: Looking,
): Promise<void> {
  Object.assign(report, await compareClass(sources, comparing, local.signal));
  if (!seconds) return;
  const onProgress = (done: number, total: number): void => onEvent?.({ type: 'hunt', done, total });
  for (const problem of problems) {
    if (isHuntable(problem))
      await huntFullMarks(
        local,
        problem,
        { report, sources: sources.get(problem.id) ?? new Map() },
        { seconds, onProgress },
      );
    else report.warnings.push(`${problem.id} was not hunted in, since it lacks a generator or a reference.`);
  }
}
