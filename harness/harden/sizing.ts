// Gets inputs of any size from a generator, whether it draws its size or takes it as an argument.
import type { GeneratorCall } from '../model/problem-programs.ts';
import type { Recording } from '../runtime/problem-host.ts';
import type { Recorder } from '../stress/input-source.ts';
import type { Shaper } from './shaper.ts';

const LEAST_SIZE_ARGUMENT = 100;
const PROBE_SIZE = 40;

export interface Sizing {
  fullSize: number;
  /** Without them, every input is at full size. */
  hasSizes: boolean;
  /** With no shape, the values are drawn as the generator likes. */
  at(size: number, seed: number, shape?: number): Promise<Recording | undefined>;
}

const sizesAmong = (args: string[]): number[] =>
  [...new Set(args.map(Number).filter((each) => each > LEAST_SIZE_ARGUMENT))].sort((one, other) => one - other);

/** The call with its large numbers made small, in the same order. Only a validator can say whether that is allowed. */
export function scaledDown({ args, ...call }: GeneratorCall, least: number): GeneratorCall {
  const sizes = sizesAmong(args);
  const scaled = (size: number): number => Math.min(size, least * (1 + sizes.indexOf(size)));
  return { ...call, args: args.map((each) => (sizes.includes(Number(each)) ? String(scaled(Number(each))) : each)) };
}

export const sizingByDraws = (shaper: Shaper, recorder: Recorder): Sizing => ({
  fullSize: shaper.fullSize,
  hasSizes: shaper.hasSizes,
  at: (size, seed, shape) => shaper.at(recorder, size, seed, shape),
});

/** Nothing if smaller arguments give no smaller input. */
export async function sizingByArguments(
  shaper: Shaper,
  call: GeneratorCall,
  recorderWith: (args: string[]) => Recorder,
): Promise<Sizing | undefined> {
  const [fullSize] = sizesAmong(call.args);
  if (fullSize === undefined) return undefined;
  const at: Sizing['at'] = (size, seed, shape) =>
    size >= fullSize
      ? shaper.at(recorderWith(call.args), size, seed, shape)
      : shaper.upTo(recorderWith(scaledDown(call, size).args), size, seed, shape);
  const [small, full] = [await at(PROBE_SIZE, 0), await at(fullSize, 0)];
  return small && full && 2 * small.input.length < full.input.length ? { fullSize, hasSizes: true, at } : undefined;
}
