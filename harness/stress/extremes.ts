// The ends of what a generator can make, which random inputs seldom reach.
import type { Recording } from '../runtime/problem-host.ts';
import type { Recorder } from './input-source.ts';

const FULL_SIZE_DRAWS = 4;
/** Counts come before what they count. */
const COUNTS_SOUGHT_AMONG = 12;
/** More than a change in the number of digits gives. */
const REAL_GROWTH = 1.02;
/** Each try at such a size takes a good part of a second. */
const COSTLY = { choices: 50_000, mostFruitless: 3 };

export const smallestRecording = (recorder: Recorder): Promise<Recording | undefined> => recorder.replay([]);

/** Raises each early choice as far as it goes, and keeps those that lengthen the input. */
export async function largestRecording(recorder: Recorder, seed: number): Promise<Recording | undefined> {
  let best: Recording | undefined;
  let fruitless = 0;
  const consider = (made: Recording | undefined, growth: number): void => {
    if (made && made.input.length > growth * (best?.input.length ?? 0)) [best, fruitless] = [made, 0];
    else fruitless++;
  };
  const isCostly = (): boolean => (best?.choices.length ?? 0) > COSTLY.choices;
  for (let draw = 0; draw < FULL_SIZE_DRAWS && !isCostly(); draw++)
    consider(await recorder.record(seed + draw, Number.MAX_SAFE_INTEGER), 1);
  fruitless = 0;
  for (let at = 0; best && at < Math.min(COUNTS_SOUGHT_AMONG, best.choices.length); at++) {
    if (isCostly() && fruitless >= COSTLY.mostFruitless) break;
    const { choices, bounds } = best;
    const made = await recorder.replay(choices.with(at, (bounds[at] as number) - 1), seed);
    consider(made, made && made.choices.length > choices.length ? 1 : REAL_GROWTH);
  }
  return best;
}

/** The place of the first choice that says how many more follow. */
export async function findCount(recorder: Recorder, { choices }: Recording, seed: number): Promise<number | undefined> {
  for (let at = 0; at < Math.min(COUNTS_SOUGHT_AMONG, choices.length); at++) {
    const made = await recorder.replay(choices.slice(0, COUNTS_SOUGHT_AMONG).with(at, 0), seed);
    if (made && made.choices.length < choices.length / 2) return at;
  }
  return undefined;
}
