import type { Prepared } from '../../judge/rules.ts';
import { listTests } from '../../judge/suite/list-tests.ts';
import type { Report } from '../../model/report.ts';
import { withCases } from '../../problem/load-problem.ts';
import type { VerifyOptions } from '../../verify/verify.ts';
import type { CallSettings, Harness, ProblemReference } from '../harness.ts';
import { loadForCall } from '../load.ts';
import { contextOf, type Reported } from './page-context.ts';
import { prepareAll } from './prepare-all.ts';

/** With no problems, all of the workspace's. */
export function verify(
  harness: Harness,
  references: ProblemReference[],
  options: CallSettings & VerifyOptions,
): Promise<Reported<Report>> {
  return harness.call(options, async (judge) => {
    const problems: Prepared[] = [];
    for (const each of await prepareAll(harness, references, options))
      problems.push(await listTests(judge, withCases(each), { excusesReference: true }));
    const { verifyProblems } = await import('../../verify/verify.ts');
    const { report, sources } = await verifyProblems(
      judge,
      problems,
      (each) => loadForCall(judge, each, options),
      options,
    );
    return { report, context: contextOf(problems, sources) };
  });
}
