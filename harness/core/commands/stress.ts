import { readProgram } from '../../judge/choose.ts';
import type { LooseFiles, StressOptions } from '../../model/options.ts';
import type { StressReport } from '../../model/stress.ts';
import { problemForSolutions } from '../../problem/apart.ts';
import { looseDefinition, requireWritable } from '../../problem/load-problem.ts';
import { requireInputs } from '../../problem/test-files.ts';
import type { CallSettings, Harness, ProblemReference } from '../harness.ts';
import { readyToJudge } from '../load.ts';
import { overlookedPrograms, withLooseFiles } from '../loose-files.ts';

/** With no problem, the loose files are all that there is. With `savesLoose`, a problem lends only its rules. */
export function stress(
  harness: Harness,
  reference: ProblemReference | null | undefined,
  path: string,
  options: CallSettings & StressOptions & LooseFiles & { include?: string[]; save?: boolean; savesLoose?: boolean },
): Promise<StressReport> {
  return harness.call(options, async (judge) => {
    const given = reference
      ? problemForSolutions(reference, [path], harness.workspace)
      : looseDefinition(harness.workspace);
    const definition = withLooseFiles(given, options);
    requireInputs(definition);
    const problem = await harness.prepare(definition, options);
    const source = await readProgram(judge, path, problem, options.include);
    const store = options.savesLoose ? looseDefinition(harness.workspace) : problem;
    if (options.save) requireWritable(store);
    const { stressSolution } = await import('../../stress/stress.ts');
    const report = await stressSolution(judge, await readyToJudge(judge, problem, options), source, options);
    const paths = [reference ? undefined : path, options.against, options.generator];
    const notices = overlookedPrograms(problem, paths, report.counterexample ? [report.counterexample.verdict] : []);
    if (notices.length > 0) report.notices = [...(report.notices ?? []), ...notices];
    if (options.save) await (await import('../../stress/save.ts')).saveFind(judge, problem, report, store);
    return report;
  });
}
