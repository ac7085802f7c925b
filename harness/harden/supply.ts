// One way of calling a generator, and the small and large inputs that can be had from it.
import type { GeneratorCall } from '../model/problem-programs.ts';
import type { Recording } from '../runtime/problem-host.ts';
import { largestRecording, smallestRecording } from '../stress/extremes.ts';
import { MOST_FORKED_BYTES } from '../stress/forker.ts';
import { type InputSource, openGenerator, type Recorder } from '../stress/input-source.ts';
import { inputSeed, inputSize } from '../stress/schedule.ts';
import type { StressWorker } from '../stress/worker.ts';
import { Shaper } from './shaper.ts';
import { type Sizing, sizingByArguments, sizingByDraws } from './sizing.ts';

/** If even the largest input is this short, every other one is left as the generator likes it. */
const CHEAP_LENGTH = 16 * 1024;
const MOST_SMALL_SIZE = 512;

export const isLarge = (length: number): boolean => length > MOST_FORKED_BYTES;

export interface Supply {
  call: GeneratorCall;
  /** It makes an empty input where it has no small one. */
  source: InputSource;
  /** The generator's own inputs, of any size. */
  plain: InputSource & { length: number };
  /** Its arguments are not the plan's, but smaller ones. */
  isRescaled?: boolean;
  /** Its inputs are edits that the generator itself would seldom make, so one may be invalid through nobody's fault. */
  isEdited: boolean;
  hasSmall: boolean;
  hasLarge: boolean;
  smallest?: string;
  largest?: string;
  /** Absent where its draws cannot be seen, or where it heeds the hunt's size. */
  sizing?: Sizing;
}

async function heedsSize(recorder: Recorder, seed: number): Promise<boolean> {
  for (const each of [seed, seed + 1, seed + 2]) {
    const [least, most] = [await recorder.record(each, 0), await recorder.record(each, Number.MAX_SAFE_INTEGER)];
    if (least?.input !== most?.input) return true;
  }
  return false;
}

/** The same generator, with its counts held to the sizes of a hunt. */
function atAllSizes(plain: InputSource, shaper: Shaper, isCheap: boolean): InputSource {
  const recorderOn = (worker: StressWorker): Recorder => {
    const recorder = plain.recorderOn?.(worker) as Recorder;
    const record = (seed: number, size: number): Promise<Recording | undefined> =>
      isCheap && seed % 2 === 0
        ? recorder.record(seed, size)
        : shaper.upTo(recorder, Math.min(size + 2, MOST_SMALL_SIZE), seed, seed % 4 === 1 ? undefined : seed);
    return { record, replay: (choices, seed) => recorder.replay(choices, seed) };
  };
  return {
    ...plain,
    recorderOn,
    make: (worker, seed, indexes) =>
      indexes.map(
        async (index) => (await recorderOn(worker).record(inputSeed(seed, index), inputSize(index)))?.input ?? '',
      ),
  };
}

export async function openSupply(
  worker: StressWorker,
  call: GeneratorCall,
  seed: number,
  owned: InputSource[],
): Promise<Supply> {
  const plain = await openGenerator(worker.crossCheck.compiled, worker, call, seed);
  owned.push(plain);
  const recorder = plain.recorderOn?.(worker);
  const largest = recorder && (await largestRecording(recorder, seed));
  const hasLarge = isLarge(largest?.input.length ?? plain.length);
  const supply = {
    call,
    source: plain,
    plain,
    isEdited: false,
    hasSmall: !hasLarge,
    hasLarge,
    largest: largest?.input,
  };
  if (!recorder || !largest) return supply;
  const [isCheap, smallest] = [largest.input.length < CHEAP_LENGTH, (await smallestRecording(recorder))?.input];
  if (isCheap && (await heedsSize(recorder, seed))) return { ...supply, smallest };
  const shaper = await Shaper.learn(recorder, largest, seed);
  const source = atAllSizes(plain, shaper, isCheap);
  const recorderWith = (args: string[]): Recorder => plain.recorderOn?.(worker, args) as Recorder;
  const byArguments =
    hasLarge && !shaper.hasSizes && worker.crossCheck.compiled.canValidate
      ? await sizingByArguments(shaper, { args: call.args, largest, recorder, recorderWith })
      : undefined;
  return {
    ...supply,
    source,
    smallest,
    isEdited: true,
    hasSmall: !hasLarge || shaper.hasSizes,
    sizing: byArguments ?? sizingByDraws(shaper, recorder),
  };
}
