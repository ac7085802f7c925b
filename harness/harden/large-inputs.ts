// What a generator of large inputs is worth beside the mutants: a few at full size, in the plain shapes and with the most
// extreme answers, and some of every size below.
import pMap from 'p-map';
import { firstOfEach } from '../model/collections.ts';
import { PLAIN_SHAPE_COUNT } from './fills.ts';
import type { AnsweredInput, InputPool } from './input-pool.ts';
import type { Sizing } from './sizing.ts';
import type { Supply } from './supply.ts';

/** Shapes are compared at this size, where a run costs next to nothing. */
const TRIAL = { size: 150, shapes: 120 };
const MOST_EXTREME = 3;
/** Of the inputs at full size, this share goes to the plain shapes, and the rest to those that did best in the trial. */
const PLAIN_SHARE = 0.7;
/** A wrong idea is no slip, so no mutant stands for it. It most often shows on a tiny or middling input. */
const LESSER = { sizes: [1, 2, 5, 12, 40, 150, 600], tries: 24, kept: 6 };
/** A group whose limit is below this has the hunt's own inputs to go by. */
const LEAST_SIZE = 30;

const magnitudeOf = (answer: string): number =>
  answer.split(/\s+/, 1000).reduce((most, word) => Math.max(most, Math.abs(Number(word)) || 0), 0);

interface Wanted {
  count: number;
  accepts(input: string): Promise<boolean>;
  takesRescaled: boolean;
  isInTime(): boolean;
}

type Sized = Supply & { sizing: Sizing };

const isSized = (supply: Supply): supply is Sized => supply.sizing !== undefined;
const answerOf = (answered: AnsweredInput): string => answered.load().answer.toString();

/** The greatest size at which a plain input is accepted. */
async function greatestSize({ fullSize, at }: Sizing, seed: number, { accepts }: Wanted): Promise<number> {
  const fits = async (size: number): Promise<boolean> => {
    const made = await at(size, seed);
    return made !== undefined && accepts(made.input);
  };
  if (await fits(fullSize)) return fullSize;
  let [low, high] = [0, fullSize];
  while (high - low > 1) {
    const size = Math.min(4 * low + LEAST_SIZE, Math.floor((low + high) / 2));
    [low, high] = (await fits(size)) ? [size, high] : [low, size];
  }
  return low;
}

/** The likeliest first. A shape whose answer is that of an earlier one is most likely as trivial as it. */
async function shapesInOrder(pool: InputPool, supply: Sized, size: number, { isInTime }: Wanted): Promise<number[]> {
  const others = Array.from(
    { length: TRIAL.shapes },
    (_, at) => PLAIN_SHAPE_COUNT + TRIAL.shapes * Math.abs(pool.seed) + at,
  );
  const tried: { shape: number; answer: string }[] = [];
  for (const shape of supply.sizing.hasSizes ? others : []) {
    const made = isInTime() ? await supply.sizing.at(Math.min(size, TRIAL.size), pool.seed, shape) : undefined;
    const [answered] = made ? await pool.admit(supply, [{ name: `shape ${shape}`, input: made.input }]) : [];
    if (answered) tried.push({ shape, answer: answerOf(answered) });
  }
  const distinct = firstOfEach(tried, ({ answer }) => answer);
  const extreme = distinct
    .toSorted((one, other) => magnitudeOf(other.answer) - magnitudeOf(one.answer))
    .slice(0, MOST_EXTREME);
  return [...new Set([...[...extreme, ...distinct].map(({ shape }) => shape), ...others])];
}

/** A few of one size, each with another answer. */
async function variedInputs(pool: InputPool, supply: Sized, size: number, wanted: Wanted): Promise<AnsweredInput[]> {
  const byAnswer = new Map<string, AnsweredInput>();
  for (let at = 0; at < LESSER.tries && byAnswer.size < Math.min(size + 1, LESSER.kept) && wanted.isInTime(); at++) {
    const seed = Math.abs(pool.seed) + size * LESSER.tries + at;
    const { input } = (await supply.sizing.at(size, seed, at % 2 ? seed : undefined)) ?? {};
    // The generator was not written for such a size.
    if (!input && at === 0) break;
    const made =
      input && (await wanted.accepts(input)) ? await pool.admit(supply, [{ name: `seed ${seed}`, input }]) : [];
    for (const each of made) byAnswer.set(answerOf(each), each);
  }
  return [...byAnswer.values()];
}

async function lesserInputs(pool: InputPool, supply: Sized, most: number, wanted: Wanted): Promise<AnsweredInput[]> {
  const { hasSizes, isRescaled } = supply.sizing;
  const inputs: AnsweredInput[] = [];
  if (!hasSizes || (isRescaled && !wanted.takesRescaled)) return inputs;
  for (const size of LESSER.sizes) if (size < most) inputs.push(...(await variedInputs(pool, supply, size, wanted)));
  return inputs;
}

/** One for each number, while there is time. That for 0 is made in any case. */
async function inputsFor(
  pool: InputPool,
  supply: Supply,
  numbers: number[],
  make: (number: number) => Promise<string | undefined>,
  { accepts, isInTime }: Wanted,
): Promise<AnsweredInput[]> {
  const makeOne = async (number: number): Promise<AnsweredInput[]> => {
    const input = number === 0 || isInTime() ? await make(number) : undefined;
    return input && (await accepts(input)) ? pool.admit(supply, [{ name: `large input ${number + 1}`, input }]) : [];
  };
  return (await pMap(numbers, makeOne, { concurrency: 2 })).flat();
}

const numbersBelow = (count: number): number[] => Array.from({ length: Math.ceil(count) }, (_, at) => at);

async function shapedInputs(pool: InputPool, supply: Sized, size: number, wanted: Wanted): Promise<AnsweredInput[]> {
  const inShapes = (shapes: number[]): Promise<AnsweredInput[]> =>
    inputsFor(pool, supply, shapes, async (shape) => (await supply.sizing.at(size, pool.seed, shape))?.input, wanted);
  const plainShapes = numbersBelow(Math.min(PLAIN_SHAPE_COUNT, PLAIN_SHARE * wanted.count));
  // Side by side, so that a short time leaves some of each.
  const [plain, lesser] = await Promise.all([inShapes(plainShapes), lesserInputs(pool, supply, size, wanted)]);
  const shapes = await shapesInOrder(pool, supply, size, wanted);
  const best = await inShapes(shapes.slice(0, wanted.count - plainShapes.length));
  // Most mutants meet only the first few large ones.
  return [...lesser, ...plain.slice(0, 1), ...best, ...plain.slice(1)];
}

export async function largeInputsOf(pool: InputPool, supply: Supply, wanted: Wanted): Promise<AnsweredInput[]> {
  const { sizing } = supply;
  const size = sizing ? await greatestSize(sizing, pool.seed, wanted) : 0;
  if (sizing?.hasSizes && size < Math.min(LEAST_SIZE, sizing.fullSize)) return [];
  const made =
    isSized(supply) && size > 0
      ? await shapedInputs(pool, supply, size, wanted)
      : // Inputs that are all drawn alike add little to each other.
        await inputsFor(pool, supply, numbersBelow(wanted.count / 4), (at) => pool.plainInput(supply, at), wanted);
  return firstOfEach(made, ({ input }) => input);
}
