// Runs a problem's example solutions once, and remembers what they took and scored.

import { withIncluded } from '../compile/included.ts';
import type { Source } from '../compile/source.ts';
import { isAccepted } from '../model/example.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { SolutionResult } from '../model/result.ts';
import { groupScores } from '../model/score.ts';
import { groupsUnder } from '../model/scoring-tree.ts';
import type { TestCase } from '../model/test-case.ts';
import type { Verdict } from '../model/verdict.ts';
import { readCase } from '../problem/cases.ts';
import { casesInScope } from '../problem/scope.ts';
import { CachedRecord } from '../system/cache/cached-record.ts';
import { CaseCopies, caseDigest, rulesDigest, sourceDigest } from './digest.ts';
import type { Example } from './examples.ts';
import { judgeSolution } from './judge-solution.ts';
import { LocalJudge } from './local-judge.ts';
import { Machine } from './machine.ts';
import { type Prepared, rulesOf } from './rules.ts';

export interface Measurement {
  slowest?: { submission: string; case: string; cpuMs: number };
  /** By group. */
  bestScores: Record<string, number>;
  /** Submissions that gave no time to go by, each with its verdict. */
  failures: string[];
}

type Runnable = Example & { source: Source };

/** The cases that it has to finish in time. */
function timedCases({ requirements }: Example, cases: TestCase[]): TestCase[] {
  const timed = new Set(requirements.flatMap((each) => (each.bounds === 'lower' ? casesInScope(each, cases) : [])));
  return cases.filter((testCase) => timed.has(testCase));
}

/** An accepted submission that crashes at once, say for want of a library, would make the limit too short. */
function failureOf(example: Example, { verdict, cases }: SolutionResult): Verdict | undefined {
  if (verdict === 'CE' || verdict === 'JE') return verdict;
  return cases.find((each) => (isAccepted(example) ? each.verdict !== 'AC' : each.verdict === 'TLE'))?.verdict;
}

/** A submission that failed may pass once a library is installed. Only then are those worth the time to look at. */
async function recordFor(
  judge: LocalJudge,
  problem: Prepared,
  examples: Runnable[],
  hasFailures: boolean,
): Promise<CachedRecord<Measurement>> {
  const rules = rulesOf(problem);
  const sources = examples.map(async ({ name, requirements, source }) => [
    ...[name, requirements, sourceDigest(withIncluded(source, problem))],
    await judge.identityFor(source, rules, hasFailures),
  ]);
  const cases = problem.cases.map((each) => [each.name, caseDigest(readCase(each))]);
  const ingredients = [rulesDigest(rules), problem.scoring, problem.submissions, cases, await Promise.all(sources)];
  return new CachedRecord('measurements', ingredients);
}

async function measureAfresh(judge: LocalJudge, problem: Prepared, examples: Runnable[]): Promise<Measurement> {
  const measurement: Measurement = { bestScores: {}, failures: [] };
  for (const example of examples) {
    const cases = isAccepted(example) ? problem.cases : timedCases(example, problem.cases);
    if (cases.length === 0) continue;
    const result = await judgeSolution(judge, example.source, { problem, cases, stopAfter: ['TLE'] });
    judge.signal.throwIfAborted();
    if (!result) continue;
    const failure = failureOf(example, result);
    if (failure) {
      measurement.failures.push(`${example.name} (${failure})`);
      continue;
    }
    const timed = new Set(timedCases(example, cases).map(({ name }) => name));
    for (const { name, cpuMs } of result.cases.filter((each) => timed.has(each.name))) {
      if (cpuMs > (measurement.slowest?.cpuMs ?? -1))
        measurement.slowest = { submission: example.name, case: name, cpuMs };
    }
    if (!isAccepted(example)) continue;
    const scoreOf = groupScores(problem.scoring, result.cases);
    for (const { name } of groupsUnder(problem.scoring.root)) {
      measurement.bestScores[name] = Math.max(measurement.bestScores[name] ?? 0, scoreOf(name));
    }
  }
  return measurement;
}

export async function measure(
  machine: Machine,
  problem: Prepared,
  examples: Example[],
  onStart?: () => void,
): Promise<Measurement & { isKept: boolean }> {
  const runnable = examples.filter((each): each is Runnable => each.source !== undefined);
  if (runnable.length === 0) return { bestScores: {}, failures: [], isKept: true };
  const relaxed = { ...problem, limits: { ...problem.limits, timeMs: TOOL_LIMITS.timeMs } };
  const copies = new CaseCopies();
  // Alone, since neighbours on a core inflate CPU time.
  return LocalJudge.use(new Machine(machine.resources, machine.signal, { isSolitary: true }), async (judge) => {
    const known =
      (await recordFor(judge, relaxed, runnable, false)).read() ??
      (await recordFor(judge, relaxed, runnable, true)).read();
    if (known) return { ...known, isKept: true };
    onStart?.();
    const copied = { ...relaxed, cases: problem.cases.map(copies.of) };
    const fresh = await measureAfresh(judge, copied, runnable);
    const record = await recordFor(judge, copied, runnable, fresh.failures.length > 0);
    // Another call may have finished first, and all must go by one limit.
    const first = record.read();
    if (first) return { ...first, isKept: true };
    // A judge error may not happen again.
    const isSound = !fresh.failures.some((failure) => failure.endsWith('(JE)'));
    return { ...fresh, isKept: isSound && record.write(fresh) };
  }).finally(() => copies.dispose());
}
