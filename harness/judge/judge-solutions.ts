import { pMapIterable } from 'p-map';
import { objectionTo, withIncluded } from '../compile/included.ts';
import type { Source } from '../compile/source.ts';
import type { JudgeEvent } from '../model/events.ts';
import { secretsOf } from '../model/problem.ts';
import type { SolutionResult } from '../model/result.ts';
import { standingOf } from '../model/score.ts';
import type { Judge, Judgement, Task } from './judge.ts';
import { type Prepared, rulesOf } from './rules.ts';

export interface ProblemTask extends Omit<Task, 'rules'> {
  problem: Prepared;
}

/** Passing the cases that there was time for must not read as accepted. */
const INTERRUPTED: Judgement['failure'] = { verdict: 'JE', diagnostics: [{ message: 'Interrupted.' }] };

function resultOf(
  { problem, cases: chosen }: ProblemTask,
  solution: string,
  { cases, failure, origin }: Judgement,
): SolutionResult {
  return {
    problem: problem.id,
    solution,
    ...standingOf(problem, chosen, cases),
    ...failure,
    skipped: chosen.length - cases.length,
    limits: problem.limits,
    ...origin,
  };
}

/** Results come in the order of the sources. After an interruption, they are those so far. */
export async function judgeSolutions(
  judge: Judge,
  sources: Source[],
  given: ProblemTask,
  onEvent?: (event: JudgeEvent) => void,
): Promise<SolutionResult[]> {
  const { problem, secrets = [], ...rest } = given;
  const task = { ...rest, rules: rulesOf(problem), secrets: [...secretsOf(problem), ...secrets] };
  const total = task.cases.length;
  const judgeOne = async (source: Source): Promise<SolutionResult | undefined> => {
    let done = 0;
    const objection = objectionTo(source, problem);
    if (objection) {
      // With no cases, the judge still says what it would have run on.
      const { origin } = await judge.judge(source, { ...task, cases: [] }, () => {});
      return resultOf(given, source.name, { cases: [], origin, failure: objection });
    }
    const judgement = await judge.judge(withIncluded(source, problem), task, (result) =>
      onEvent?.({ type: 'case', solution: source.name, result, done: ++done, total }),
    );
    const isCutShort = judge.signal.aborted && !judgement.failure && judgement.cases.length < total;
    if (!isCutShort) return resultOf(given, source.name, judgement);
    return judgement.cases.length > 0
      ? resultOf(given, source.name, { ...judgement, failure: INTERRUPTED })
      : undefined;
  };
  const results: SolutionResult[] = [];
  const options = { concurrency: judge.concurrencyFor(total), backpressure: Number.POSITIVE_INFINITY };
  for await (const result of pMapIterable(sources, judgeOne, options)) {
    if (!result) continue;
    results.push(result);
    onEvent?.({ type: 'solution', result });
  }
  return results;
}
