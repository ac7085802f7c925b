import { seededChoices } from '../authoring/choices.ts';

const SEED_RANGE = 2 ** 31;
const WARM_UP_RUNS = 32;
export const FULL_SIZE_EVERY = 512;

/** Everything about input number `index` follows from the hunt's seed, so the number of jobs cannot matter. */
export function inputSeed(huntSeed: number, index: number): number {
  return (seededChoices(huntSeed).choose(SEED_RANGE) + index) % SEED_RANGE;
}

/**
 * How far above its least a count may go. Most bugs show on tiny inputs, which are also the cheapest, so each
 * doubling of the size comes half as often; and now and then an input may be as large as the problem allows.
 */
export function inputSize(index: number): number {
  const ordinal = index + 1;
  if (ordinal <= WARM_UP_RUNS) return Math.floor(index / 8);
  if (ordinal % FULL_SIZE_EVERY === 0) return Number.MAX_SAFE_INTEGER;
  return 4 * (ordinal & -ordinal);
}

/** These are also run in a fresh process, to see that screening tells the truth. Each is eight times the last. */
export function isSpotCheck(index: number): boolean {
  return index === 0 || (index >= 63 && Number.isInteger(Math.log2(index + 1) / 3));
}
