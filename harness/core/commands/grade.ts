import { type Coursework, courseworkTitle, overridesFor } from '../../grade/coursework.ts';
import type { GradedClass, GradeOptions } from '../../grade/grade.ts';
import { requireConfinement } from '../../judge/machine.ts';
import type { Prepared } from '../../judge/rules.ts';
import type { Snapshot } from '../../judge/snapshot.ts';
import type { GradeReport } from '../../model/grade.ts';
import { withRequest } from '../../model/request.ts';
import { problemForClass } from '../../problem/apart.ts';
import { requireDecidersUsed } from '../../problem/programs.ts';
import type { PageContext } from '../../report/formats.ts';
import type { CallSettings, Harness, ProblemReference } from '../harness.ts';
import { loadForCall } from '../load.ts';
import { inputsIn, type Reported, textsOf } from './page-context.ts';

export function grade(
  harness: Harness,
  work: Coursework<ProblemReference>,
  path: string,
  options: CallSettings & GradeOptions,
): Promise<Reported<GradeReport> & Pick<GradedClass, 'upload'>> {
  return harness.call(options, async (judge) => {
    const { gradeClass, requireGradable } = await import('../../grade/grade.ts');
    const { huntEffortOf } = await import('../../grade/hunt.ts');
    const { aliasesIn } = await import('../../grade/roster/aliases.ts');
    const workers = options.workers ?? harness.workers;
    // One's own work is judged as `run` judges it, even where it cannot be confined.
    if (!options.isOneStudent && (!workers || huntEffortOf(options))) requireConfinement(harness, harness.isUnconfined);
    const starter = options.starter ?? work.assignment?.starter;
    const given: Prepared[] = [];
    for (const problem of work.problems.map((each) => problemForClass(each, path, harness.workspace)))
      given.push(
        await harness.withCases(judge, withRequest(problem, { starter }), overridesFor(problem, work, options)),
      );
    requireGradable(given, options);
    for (const each of given) requireDecidersUsed(each, true);
    const snapshots: Snapshot[] = [];
    for (const each of given) snapshots.push(await loadForCall(judge, each, options, true));
    const problems = snapshots.map(({ problem }) => problem);
    const coursework = { ...work, problems: snapshots };
    const { report, upload, listingOf } = await gradeClass(judge, coursework, path, { ...options, workers });
    const sourcesOf: PageContext['sourcesOf'] = (result) => textsOf(listingOf(result));
    const title = courseworkTitle({ ...work, problems });
    return {
      report,
      upload,
      context: { title, sourcesOf, inputOf: inputsIn(problems), aliasesOf: aliasesIn(options.roster) },
    };
  });
}
