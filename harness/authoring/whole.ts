// Whole numbers of any size, as bounds and as values.

export type Whole = number | bigint;

/** A double keeps this many decimal digits of whatever was typed. */
const SURE_DIGITS = 15;

/** The decimal that was typed, as in 1e30. Nothing if it is too long to have come through unrounded for certain. */
function asTyped(bound: number): bigint | undefined {
  const [mantissa = '', exponent = ''] = Math.abs(bound).toExponential().split('e');
  const digits = mantissa.replace('.', '');
  if (digits.length > SURE_DIGITS) return undefined;
  return BigInt(Math.sign(bound)) * BigInt(digits.padEnd(Number(exponent) + 1, '0'));
}

const isLarge = (bound: Whole): bound is number => Number.isInteger(bound) && !Number.isSafeInteger(bound);

/** A bound in a form that compares and prints exactly. `inwards` takes a fraction to the whole number that it allows. */
export function exactly(bound: Whole, inwards = (fraction: number): number => fraction): Whole {
  if (typeof bound === 'bigint') return bound;
  return isLarge(bound) ? (asTyped(bound) ?? BigInt(bound)) : inwards(bound);
}

/** How far off a bound may be: JavaScript has rounded `2 ** 63 - 1` up before anyone sees it. */
export function doubtIn(bound: Whole): bigint {
  return isLarge(bound) && asTyped(bound) === undefined ? BigInt(Math.abs(bound)) >> 53n : 0n;
}

/** For an upper bound that a value has reached. One as high as this was nearly always meant to be one less. */
export function requireMeant(max: Whole): void {
  if (max < 2 ** 63 || doubtIn(max) === 0n) return;
  throw new RangeError(`the bound ${exactly(max)} may have been rounded up; write a bigint, as in 2n ** 63n - 1n`);
}
