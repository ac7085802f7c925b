import { CompiledProblem } from '../generate/compiled-problem.ts';
import { ProblemHost } from '../generate/problem-host.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { messageOf } from '../model/errors.ts';
import type { GradeReport } from '../model/grade.ts';
import { saveScored } from '../stress/save.ts';

/** Stores the hunt's counterexamples as cases that earn points. The report's scores stay as they are. */
export async function saveFinds(
  judge: LocalJudge,
  problem: Prepared,
  report: GradeReport,
  group: string | undefined,
): Promise<void> {
  const inputs = report.results.flatMap((each) =>
    each.problem === problem.id ? (each.counterexample?.input ?? []) : [],
  );
  report.saved ??= [];
  if (inputs.length === 0) return;
  try {
    const compiled = await CompiledProblem.open(judge, problem, ['reference']);
    const host = new ProblemHost(compiled);
    const saving = saveScored(host, compiled, problem, inputs, { prefix: 'hunted', group });
    report.saved.push(...(await saving.finally(() => host.stop())));
  } catch (error) {
    // The grades are complete without it, and must still be written.
    report.warnings.push(`The hunt's finds in ${problem.id} were not stored. ${messageOf(error)}`);
  }
}
