import { LocalJudge } from '../../judge/local-judge.ts';
import { Machine } from '../../judge/machine.ts';
import { calledName } from '../../model/kind.ts';
import type { Counterexample, Failure } from '../../model/result.ts';
import { DEFAULT_SHRINK_SECONDS } from '../../model/stress.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import { CrossCheck } from '../cross-check.ts';
import type { InputOrigin, Recorder } from '../input-source.ts';
import { inputSeed, inputSize } from '../schedule.ts';
import type { StressWorker } from '../worker.ts';
import { shrinkCalls } from './calls.ts';
import { ChoiceShrinker } from './choices.ts';
import { trySeeds } from './seeds.ts';
import { Shrinker } from './shrinker.ts';
import { TextShrinker } from './text.ts';

const LAST_CHECK_MS = 600;
/** How many seeds in a row may give nothing smaller: where that is all there is to try, and where more is to come. */
const SEED_PATIENCE = { alone: 5000, first: 96 };

export interface ShrinkOptions {
  seconds?: number;
  /** If a generator made the input. */
  provenance?: InputOrigin;
  onProgress?: (best: string) => void;
}

/** The choices behind the best input, if the generator makes any that can be seen, and makes it again from them. */
async function recordingOf(shrinker: Shrinker, recorder: Recorder, made: InputOrigin): Promise<Recording | undefined> {
  const recording = await recorder.record(inputSeed(made.huntSeed, made.index), inputSize(made.index));
  return recording?.input === shrinker.best ? recording : undefined;
}

/** A generator may also take something from the seed itself, such as a size, which no edit of its choices changes. */
async function alsoUsesSeed(recorder: Recorder, { choices, input }: Recording, made: InputOrigin): Promise<boolean> {
  for (const later of [1, 2]) {
    await recorder.record(inputSeed(made.huntSeed, made.index + later), 0);
    if ((await recorder.replay(choices))?.input !== input) return true;
  }
  return false;
}

/** `share` of the time goes to finding smaller inputs among those that the generator makes. */
async function shrinkByGenerator(shrinker: Shrinker, made: InputOrigin, share: number): Promise<void> {
  const { worker } = shrinker;
  const recorder = made.inputSource.recorderOn?.(worker);
  let recording = recorder && (await recordingOf(shrinker, recorder, made));
  const isLoose = !worker.crossCheck.compiled.programs.generator;
  if (!recorder || !recording) {
    const patience = share < 1 ? SEED_PATIENCE.first : SEED_PATIENCE.alone;
    if (isLoose) await shrinker.use('seeds', share, () => trySeeds(shrinker, made, patience));
    return;
  }
  if (isLoose && (await alsoUsesSeed(made.inputSource.recorderOn?.(worker) as Recorder, recording, made))) {
    await shrinker.use('seeds', share / 2, () => trySeeds(shrinker, made, 10 * SEED_PATIENCE.first));
    recording = await recordingOf(shrinker, recorder, made);
  }
  const choices = recording && new ChoiceShrinker(shrinker, recorder, recording);
  if (choices) await shrinker.use('choices', share, () => choices.run());
}

/** Every input that is tried here was made by the generator, or is put to every validator. */
async function runPasses(shrinker: Shrinker, { provenance }: ShrinkOptions): Promise<void> {
  const { canValidate, problem } = shrinker.worker.crossCheck.compiled;
  if (provenance) await shrinkByGenerator(shrinker, { ...provenance }, canValidate ? 0.6 : 1);
  if (!canValidate) return;
  const call = calledName(problem.kind);
  await shrinker.use('edits', 1, () => (call ? shrinkCalls(shrinker, call) : new TextShrinker(shrinker).run()));
}

/** Even after Ctrl-C, nothing is reported that a fresh process has not repeated. */
async function confirmAfterInterrupt(shrinker: Shrinker): Promise<void> {
  const { compiled, solution } = shrinker.worker.crossCheck;
  const machine = new Machine(compiled.machine.resources, AbortSignal.timeout(LAST_CHECK_MS));
  await LocalJudge.use(machine, async (judge) =>
    shrinker.confirm(shrinker.best, new CrossCheck(await compiled.under(judge), solution.program)),
  ).catch(() => false);
}

/** The smallest valid input found in the time allowed that fails as `failure` does. */
export async function shrink(worker: StressWorker, failure: Failure, options: ShrinkOptions): Promise<Counterexample> {
  const { machine, programs, validators, canValidate } = worker.crossCheck.compiled;
  const budgetMs = (options.seconds ?? DEFAULT_SHRINK_SECONDS) * 1000;
  const deadline = performance.now() + budgetMs;
  let wasInterrupted = false;
  let shrinker = new Shrinker(worker, failure, deadline, options.onProgress);
  const isSettled = (): boolean => shrinker.best === shrinker.confirmed.input;
  const attempt = async (): Promise<boolean> => {
    await runPasses(shrinker, options);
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
    wasInterrupted = true;
    if (!isSettled()) await confirmAfterInterrupt(shrinker);
  }
  const isUnchecked = !canValidate && !programs.generator && shrinker.confirmed.input !== failure.input;
  return {
    ...shrinker.confirmed,
    shrinking: wasInterrupted ? 'interrupted' : shrinker.wasCutShort ? 'out-of-time' : 'complete',
    shrunkBy: shrinker.methods,
    ...(validators.obstacles.length > 0 && { unusableValidators: validators.obstacles }),
    originalBytes: Buffer.byteLength(failure.input),
    original: isUnchecked ? failure.input : undefined,
  };
}
