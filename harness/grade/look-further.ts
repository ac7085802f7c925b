import type { Source, SourceFile } from '../compile/source.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import type { GradeEvent } from '../model/events.ts';
import type { GradeReport } from '../model/grade.ts';
import { findSimilar } from '../similarity/find-similar.ts';
import { huntFullMarks, isHuntable } from './hunt.ts';

export interface Grading {
  report: GradeReport;
  /** By problem, and then by student id. */
  sources: Map<string, Map<string, Source>>;
}

interface Looking {
  starter: SourceFile[];
  huntSeconds?: number;
  onEvent?: (event: GradeEvent) => void;
}

/** What changes no grade, and so must not keep the grades from being written if it is interrupted. */
export async function lookFurther(
  local: LocalJudge,
  problems: Prepared[],
  { report, sources }: Grading,
  { starter, huntSeconds: seconds, onEvent }: Looking,
): Promise<void> {
  const similar = [];
  try {
    for (const [id, own] of sources) {
      const { pairs, warnings } = await findSimilar(id, own, starter, local.signal);
      similar.push(...pairs);
      report.warnings.push(...warnings);
    }
    report.similar = similar.sort((left, right) => right.similarity - left.similarity);
  } catch (error) {
    if (!local.signal.aborted) throw error;
    report.warnings.push('The search for similar submissions was interrupted.');
  }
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
