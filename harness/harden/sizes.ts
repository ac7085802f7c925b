// A generator that draws its size evenly seldom makes a small input, though most bugs need one and it costs least.
import { seededChoices } from '../authoring/choices.ts';
import type { Recording } from '../runtime/problem-host.ts';
import { findCount } from '../stress/extremes.ts';
import type { InputSource, Recorder } from '../stress/input-source.ts';
import { inputSeed, inputSize } from '../stress/schedule.ts';
import type { StressWorker } from '../stress/worker.ts';

/** If even the largest input is this short, every other one is left as the generator likes it. */
const CHEAP_LENGTH = 16 * 1024;

async function heedsSize(recorder: Recorder, seed: number): Promise<boolean> {
  for (const each of [seed, seed + 1, seed + 2]) {
    const [least, most] = [await recorder.record(each, 0), await recorder.record(each, Number.MAX_SAFE_INTEGER)];
    if (least?.input !== most?.input) return true;
  }
  return false;
}

/** The same generator, with its count held to the sizes of a hunt. */
export async function atAllSizes(
  source: InputSource,
  worker: StressWorker,
  largest: Recording | undefined,
  huntSeed: number,
): Promise<InputSource> {
  const plain = source.recorderOn?.(worker);
  if (!plain || !largest || (await heedsSize(plain, huntSeed))) return source;
  const at = await findCount(plain, largest, huntSeed);
  if (at === undefined) return source;
  const recorderOn = (on: StressWorker): Recorder => {
    const recorder = source.recorderOn?.(on) as Recorder;
    const record: Recorder['record'] = (seed, size) => {
      if (seed % 2 === 0 && largest.input.length < CHEAP_LENGTH) return recorder.record(seed, size);
      const share = Math.min(1, (size + 1) / largest.choices.length);
      const { choose } = seededChoices(seed + 2 ** 31);
      const early = largest.bounds
        .slice(0, at + 1)
        .map((bound, place) => (place < at ? bound : Math.ceil(share * bound)));
      return recorder.replay(
        early.map((bound) => choose(bound)),
        seed,
      );
    };
    return { record, replay: (choices, seed) => recorder.replay(choices, seed) };
  };
  return {
    ...source,
    recorderOn,
    make: (on, seed, indexes) =>
      indexes.map(async (index) => {
        const made = await recorderOn(on).record(inputSeed(seed, index), inputSize(index));
        return made?.input ?? (source.make(on, seed, [index])[0] as Promise<string>);
      }),
  };
}
