import { pMapIterable } from 'p-map';
import type { Source } from '../compile/source.ts';
import type { JudgeEvent } from '../model/events.ts';
import type { SolutionResult } from '../model/result.ts';
import { scoreCases } from '../model/score.ts';
import { overallVerdict } from '../model/verdict.ts';
import type { Judge, Judgement, Task } from './judge.ts';

export type { JudgeEvent };

/** Passing the cases that there was time for must not read as accepted. */
const INTERRUPTED: Judgement['failure'] = { verdict: 'JE', diagnostics: [{ message: 'Interrupted.' }] };

function resultOf(
  { problem, cases: chosen }: Task,
  solution: string,
  { cases, failure, origin }: Judgement,
): SolutionResult {
  const accepted = new Set(cases.filter(({ verdict }) => verdict === 'AC').map(({ name }) => name));
  return {
    problem: problem.id,
    solution,
    verdict: overallVerdict(cases.map(({ verdict }) => verdict)),
    ...scoreCases(problem, chosen, accepted),
    ...failure,
    cases,
    skipped: chosen.length - cases.length,
    limits: problem.limits,
    ...origin,
  };
}

/** Results come in the order of the sources. After an interruption, they are those so far. */
export async function judgeSolutions(
  judge: Judge,
  sources: Source[],
  task: Task,
  onEvent?: (event: JudgeEvent) => void,
): Promise<SolutionResult[]> {
  const total = task.cases.length;
  const judgeOne = async (source: Source): Promise<SolutionResult | undefined> => {
    let done = 0;
    const judgement = await judge.judge(source, task, (result) =>
      onEvent?.({ type: 'case', solution: source.name, result, done: ++done, total }),
    );
    const isCutShort = judge.signal?.aborted && !judgement.failure && judgement.cases.length < total;
    if (!isCutShort) return resultOf(task, source.name, judgement);
    return judgement.cases.length > 0 ? resultOf(task, source.name, { ...judgement, failure: INTERRUPTED }) : undefined;
  };
  const results: SolutionResult[] = [];
  const options = { concurrency: judge.concurrencyFor(task), backpressure: Number.POSITIVE_INFINITY };
  for await (const result of pMapIterable(sources, judgeOne, options)) {
    if (!result) continue;
    results.push(result);
    onEvent?.({ type: 'solution', result });
  }
  return results;
}
