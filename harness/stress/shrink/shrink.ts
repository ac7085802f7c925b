import { LocalJudge } from '../../judge/local-judge.ts';
import { Machine } from '../../judge/machine.ts';
import type { Counterexample, Failure } from '../../model/result.ts';
import { CrossCheck } from '../cross-check.ts';
import type { Provenance } from '../input-source.ts';
import { inputSeed, inputSize } from '../schedule.ts';
import type { StressWorker } from '../worker.ts';
import { shrinkCalls } from './calls.ts';
import { ChoiceShrinker } from './choices.ts';
import { shapeOf } from './shape.ts';
import { OutOfTime, Shrinker } from './shrinker.ts';
import { TextShrinker } from './text.ts';

export const DEFAULT_SHRINK_SECONDS = 10;
/** How many other inputs the shape of an input is learned from. */
export const SAMPLE_COUNT = 48;
const LAST_CHECK_MS = 600;

export interface ShrinkOptions {
  seconds?: number;
  /** If a generator made the input. */
  provenance?: Provenance;
  /** Other valid inputs, which show the format where there is no validator. */
  samples?: () => Promise<string[]>;
  onProgress?: (best: string) => void;
}

async function runPasses(shrinker: Shrinker, options: ShrinkOptions): Promise<void> {
  const { inputSource, huntSeed = 0, index = 0 } = options.provenance ?? {};
  const recorder = inputSource?.recorderOn?.(shrinker.worker);
  const recording = await recorder?.record(inputSeed(huntSeed, index), inputSize(index));
  if (recorder && recording) await new ChoiceShrinker(shrinker, recorder, recording).run();
  const { programs, problem } = shrinker.worker.crossCheck.compiled;
  if (problem.call && (programs.validator || !recording)) return shrinkCalls(shrinker, problem.call);
  if (programs.validator) return new TextShrinker(shrinker).run();
  // Choices shrink to valid inputs for certain, which guessing at the format could only spoil.
  if (recording) return;
  const samples = (await options.samples?.()) ?? [];
  const text = new TextShrinker(shrinker, shapeOf([shrinker.best, ...samples]));
  await text.try(samples.toSorted((left, right) => left.length - right.length));
  await text.run();
}

/** Even after Ctrl-C, nothing is reported that a fresh process has not repeated. */
async function confirmInHaste(shrinker: Shrinker): Promise<void> {
  const { compiled, solution } = shrinker.worker.crossCheck;
  const machine = new Machine(compiled.machine.resources, AbortSignal.timeout(LAST_CHECK_MS));
  await LocalJudge.use(machine, async (judge) =>
    shrinker.confirm(shrinker.best, new CrossCheck(await compiled.under(judge), solution.program)),
  ).catch(() => false);
}

/** The smallest valid input found in the time allowed that fails as `failure` does. */
export async function shrink(worker: StressWorker, failure: Failure, options: ShrinkOptions): Promise<Counterexample> {
  const { machine, programs } = worker.crossCheck.compiled;
  const budgetMs = (options.seconds ?? DEFAULT_SHRINK_SECONDS) * 1000;
  const deadline = performance.now() + budgetMs;
  let shrinking: Counterexample['shrinking'] = 'complete';
  let shrinker = new Shrinker(worker, failure, deadline, options.onProgress);
  const isSettled = (): boolean => shrinker.best === shrinker.confirmed.input;
  const attempt = async (): Promise<boolean> => {
    await runPasses(shrinker, options).catch((error: unknown) => {
      if (!(error instanceof OutOfTime)) throw error;
      shrinking = 'out-of-time';
    });
    return isSettled() || shrinker.confirm(shrinker.best);
  };
  try {
    if (!(await attempt())) {
      shrinker = new Shrinker(worker, failure, deadline, options.onProgress);
      shrinker.believesScreening = false;
      await attempt();
    }
  } catch (error) {
    if (!machine.signal.aborted) throw error;
    shrinking = 'interrupted';
    if (!isSettled()) await confirmInHaste(shrinker);
  }
  const isUnchecked =
    !programs.validator && !options.provenance?.inputSource.recorderOn && shrinker.confirmed.input !== failure.input;
  return {
    ...shrinker.confirmed,
    shrinking,
    originalBytes: Buffer.byteLength(failure.input),
    original: isUnchecked ? failure.input : undefined,
  };
}
