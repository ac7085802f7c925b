// A problem may want room on both sides of the time limit. That depends on the machine, so a lack of it is no fault.

import type { Example } from '../judge/examples.ts';
import type { Snapshot } from '../judge/snapshot.ts';
import { submitSources } from '../judge/submit.ts';
import type { Requirement } from '../model/example.ts';
import type { TimeLimitRule } from '../model/limits.ts';
import type { Problem } from '../model/problem.ts';
import type { CaseResult, SolutionResult } from '../model/result.ts';
import { casesInScope } from '../problem/scope.ts';

function tooClose(
  { name }: Example,
  cases: CaseResult[],
  { limits }: Problem,
  { multiplier }: TimeLimitRule,
): string | undefined {
  const slowestMs = Math.max(...cases.map(({ cpuMs }) => cpuMs));
  if (slowestMs * multiplier <= limits.timeMs) return undefined;
  return `${name} took ${slowestMs} ms, so the time limit is less than the ${multiplier} times that which the package asks for.`;
}

/** Its runs were stopped near the limit, so those that timed out are repeated with more time. */
async function tooFast(
  snapshot: Snapshot,
  { name, source }: Example,
  cases: CaseResult[],
  { margin }: TimeLimitRule,
): Promise<string | undefined> {
  const { problem } = snapshot;
  const timeMs = Math.round(problem.limits.timeMs * margin);
  const late = new Set(cases.filter(({ verdict }) => verdict === 'TLE').map((each) => each.name));
  if (!source || late.size === 0 || cases.some(({ cpuMs }) => cpuMs > timeMs)) return undefined;
  const relaxed = { ...problem, limits: { ...problem.limits, timeMs } };
  const [result] = await submitSources({ ...snapshot, problem: relaxed }, [source], {
    cases: problem.cases.filter((each) => late.has(each.name)),
    stopAfter: ['TLE'],
  });
  if (!result || result.cases.some(({ verdict }) => verdict === 'TLE')) return undefined;
  return `${name} is too slow by less than the factor of ${margin} that the package asks for.`;
}

export async function marginNotices(
  snapshot: Snapshot,
  examples: Example[],
  results: SolutionResult[],
): Promise<string[]> {
  const { problem } = snapshot;
  const { timing } = problem;
  if (!timing) return [];
  const notices = new Set<string>();
  for (const example of examples) {
    const result = results.find(({ solution, skipped }) => solution === example.source?.name && skipped === 0);
    const covered = (requirement: Requirement): CaseResult[] => casesInScope(requirement, result?.cases ?? []);
    for (const each of example.requirements.filter(({ bounds }) => bounds)) {
      const notice =
        each.bounds === 'lower'
          ? tooClose(example, covered(each), problem, timing)
          : await tooFast(snapshot, example, covered(each), timing);
      if (notice) notices.add(notice);
    }
  }
  return [...notices];
}
