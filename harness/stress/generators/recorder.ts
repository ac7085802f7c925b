import { Mutex } from 'async-mutex';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { DrawPlan } from '../../runtime/draws.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import type { Recorder } from './source.ts';

/** The bound of a choice that stands for a fraction, of which the generator may make anything. */
export const FRACTIONS = 2 ** 53;

const SPARE_DRAWS = { zerosIfBounded: 32, zeros: 2000, random: 1_000_000 };
/** Enough to keep the sizes that a generator draws first at their least. */
const LEADING_ZEROS = 8;
const PATIENCE = { leastMs: 3000, timesRecording: 20 };

export interface GeneratorRun {
  /** The seed on its command line. */
  argument: number;
  plan: DrawPlan & {
    /** It draws just what the hunt drew for this argument. */
    isNatural?: boolean;
    /** A choice that is now out of range wraps round, where it would have become the greatest. */
    wraps?: boolean;
  };
  timeMs: number;
}

/** For a generator that prints. `run` gives nothing if the generator fails. A replay has the last recording's argument. */
export function printingRecorder(run: (run: GeneratorRun) => Promise<Recording | undefined>): Recorder {
  const turn = new Mutex();
  let [argument, timeMs] = [1, PATIENCE.leastMs];
  const record = async (seed: number): Promise<Recording | undefined> => {
    const started = performance.now();
    argument = seed;
    const plan = { choices: [], seed, isNatural: true };
    const recording = await run({ argument, plan, timeMs: TOOL_LIMITS.timeMs });
    timeMs = Math.min(Math.max(timeMs, PATIENCE.timesRecording * (performance.now() - started)), TOOL_LIMITS.timeMs);
    return recording;
  };
  const replay = async (choices: number[], seed?: number, most?: number): Promise<Recording | undefined> => {
    if (seed !== undefined) return run({ argument, plan: { choices, seed, most }, timeMs });
    const onZeros = { choices, most: choices.length + SPARE_DRAWS[most === undefined ? 'zeros' : 'zerosIfBounded'] };
    // A loop that draws until two values differ never ends on zeros, or on choices that are all the greatest.
    const onRandom = (): GeneratorRun['plan'] => ({
      choices: [...choices, ...Array<number>(LEADING_ZEROS).fill(0)],
      seed: 0,
      wraps: true,
      most: most ?? choices.length + SPARE_DRAWS.random,
    });
    return (await run({ argument, plan: onZeros, timeMs })) ?? run({ argument, plan: onRandom(), timeMs });
  };
  const inTurn = async (work: () => Promise<Recording | undefined>): Promise<Recording | undefined> => {
    const recording = await turn.runExclusive(work);
    // With no draws, its randomness comes from somewhere that we cannot see.
    return recording?.choices.length ? recording : undefined;
  };
  return { record: (seed) => inTurn(() => record(seed)), replay: (...args) => inTurn(() => replay(...args)) };
}
