// The one way from a submission to its result: a turn in the queue, the choice of its program, the cache, the judge.

import { pMapIterable } from 'p-map';
import type { Source } from '../compile/source.ts';
import type { CaseEvent, JudgeEvent } from '../model/events.ts';
import type { Priority } from '../model/options.ts';
import type { SolutionResult } from '../model/result.ts';
import type { TestCase } from '../model/test-case.ts';
import type { Ticket } from './fair-queue.ts';
import type { Judge, Task } from './judge.ts';
import { judgeSolution } from './judge-solution.ts';
import { Machine } from './machine.ts';
import type { Snapshot } from './snapshot.ts';

export interface SubmitRequest extends Pick<Task, 'typecheck' | 'stopAfter'> {
  /** By default, the call that made the snapshot. */
  owner?: string;
  priority?: Priority;
  signal?: AbortSignal;
  /** By default, all. */
  cases?: TestCase[];
  onCase?(event: CaseEvent): void;
}

/**
 * `choose` is called in the submission's turn, with a judge for the samples. There is no result if it finds no source,
 * or if the signal aborts before any case has ended.
 */
export function submit<Choice extends { source?: Source }>(
  snapshot: Snapshot,
  choose: (trials: Judge) => Promise<Choice>,
  request: SubmitRequest,
): Ticket<{ choice: Choice; result?: SolutionResult }> {
  const { problem, machine: home, cache, trialCache, secrets } = snapshot;
  const { owner = home.claimant.owner, priority = 'normal', cases = problem.cases, typecheck, stopAfter } = request;
  const signal = AbortSignal.any([home.signal, ...(request.signal ? [request.signal] : [])]);
  const machine = new Machine(home.resources, signal, { claimant: { owner, priority } });
  return snapshot.judge.queue.add(machine.claimant, signal, async () => {
    const judge = snapshot.judge.on(machine);
    const choice = await choose(trialCache?.around(judge) ?? judge);
    if (!choice.source) return { choice };
    const task = { problem, cases, typecheck, stopAfter, secrets };
    return { choice, result: await judgeSolution(cache?.around(judge) ?? judge, choice.source, task, request.onCase) };
  });
}

/** Submits many, no faster than they are judged, and gives what comes of each in their order. */
export function submitEach<T, R>(
  { judge }: Snapshot,
  items: T[],
  submitOne: (item: T) => Promise<R>,
): AsyncIterable<R> {
  return pMapIterable(items, submitOne, { concurrency: judge.queue.capacity, backpressure: Number.POSITIVE_INFINITY });
}

/** For programs that have been chosen. After an interruption, the results are those so far. */
export async function submitSources(
  snapshot: Snapshot,
  sources: Source[],
  request: Omit<SubmitRequest, 'onCase' | 'signal'>,
  onEvent?: (event: JudgeEvent) => void,
): Promise<SolutionResult[]> {
  const submitOne = async (source: Source): Promise<SolutionResult | undefined> => {
    try {
      return (await submit(snapshot, async () => ({ source }), { ...request, onCase: onEvent }).result).result;
    } catch (error) {
      if (snapshot.machine.signal.aborted) return undefined;
      throw error;
    }
  };
  const results: SolutionResult[] = [];
  for await (const result of submitEach(snapshot, sources, submitOne)) {
    if (!result) continue;
    results.push(result);
    onEvent?.({ type: 'solution', result });
  }
  return results;
}
