import type { Source } from '../compile/source.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import type { GradeEvent } from '../model/events.ts';
import type { GradeReport } from '../model/grade.ts';
import type { HuntOptions } from '../model/options.ts';
import { type Comparing, compareClass } from './compare-class.ts';
import { huntEffortOf, huntFullMarks, isHuntable } from './hunt.ts';
import { saveFinds } from './save-finds.ts';

interface GradedClass {
  report: GradeReport;
  /** By problem, and then by student id. */
  sources: Map<string, Map<string, Source>>;
}

interface CompareAndHuntOptions extends Comparing, HuntOptions {
  onEvent?: (event: GradeEvent) => void;
}

/** What changes no grade, and so must not keep the grades from being written if it is interrupted. */
export async function compareAndHunt(
  local: LocalJudge,
  problems: Prepared[],
  { report, sources }: GradedClass,
  options: CompareAndHuntOptions,
): Promise<void> {
  Object.assign(report, await compareClass(sources, options, local.signal));
  const effort = huntEffortOf(options);
  if (!effort) return;
  report.hunt = effort;
  const onProgress = (done: number, total: number): void => options.onEvent?.({ type: 'hunt', done, total });
  for (const problem of problems) {
    if (!isHuntable(problem)) {
      report.warnings.push(`${problem.id} was not hunted in, since it lacks a generator or a reference.`);
      continue;
    }
    await huntFullMarks(
      local,
      problem,
      { report, sources: sources.get(problem.id) ?? new Map() },
      { effort, onProgress },
    );
    if (options.save && !local.signal.aborted) await saveFinds(local, problem, report, options.group);
  }
}
