// Gets inputs of any size from a generator, whether it draws its size or takes it as an argument.
import type { Recording } from '../runtime/problem-host.ts';
import type { Recorder } from '../stress/input-source.ts';
import type { Shaper } from './shaper.ts';

const LEAST_SIZE_ARGUMENT = 100;
/** A size that is this many times smaller than the greatest does not follow from it. */
const UNRELATED = 10;
const PROBE_SIZE = 40;

export interface Sizing {
  fullSize: number;
  /** Without them, every input is at full size. */
  hasSizes: boolean;
  /** Below full size it has other arguments, so it may make what the plan's own line never would. */
  isRescaled?: boolean;
  /** With no shape, the values are drawn as the generator likes. */
  at(size: number, seed: number, shape?: number): Promise<Recording | undefined>;
}

/** As in 200000, 2e5 or --n=200000. */
const numberIn = (argument: string): number => Number(argument.slice(argument.lastIndexOf('=') + 1));

/** A number above `most` is too great for the input's size, so it bounds the values. */
const sizesAmong = (args: string[], most: number): number[] =>
  args.map(numberIn).filter((each) => each > LEAST_SIZE_ARGUMENT && each <= most);

/** With `size` for the greatest size, and the others in proportion. Only a validator can say whether that is allowed. */
export function scaledDown(args: string[], size: number, most: number): string[] {
  const sizes = sizesAmong(args, most);
  const fullSize = Math.max(...sizes);
  // Rounding down keeps n - 1 edges for n vertices.
  const scaled = (old: number): number =>
    old * UNRELATED >= fullSize ? Math.floor((old * size) / fullSize) : Math.min(old, size);
  return args.map((each) =>
    sizes.includes(numberIn(each)) ? each.slice(0, each.lastIndexOf('=') + 1) + scaled(numberIn(each)) : each,
  );
}

export const sizingByDraws = (shaper: Shaper, recorder: Recorder): Sizing => ({
  fullSize: shaper.fullSize,
  hasSizes: shaper.hasSizes,
  at: (size, seed, shape) => shaper.at(recorder, size, seed, shape),
});

interface Called {
  args: string[];
  /** What it made of those, and on which recorder. */
  largest: Recording;
  recorder: Recorder;
  recorderWith(args: string[]): Recorder;
}

/** Nothing if smaller arguments give no smaller input. */
export async function sizingByArguments(
  shaper: Shaper,
  { args, largest, recorder, recorderWith }: Called,
): Promise<Sizing | undefined> {
  const most = 2 * largest.choices.length;
  const fullSize = Math.max(0, ...sizesAmong(args, most));
  if (fullSize === 0) return undefined;
  const at: Sizing['at'] = (size, seed, shape) =>
    size >= fullSize
      ? shaper.at(recorder, size, seed, shape)
      : shaper.upTo(recorderWith(scaledDown(args, size, most)), size, seed, shape);
  const small = await at(PROBE_SIZE, 0);
  const isSmaller = small && 2 * small.input.length < largest.input.length;
  return isSmaller ? { fullSize, hasSizes: true, isRescaled: true, at } : undefined;
}
