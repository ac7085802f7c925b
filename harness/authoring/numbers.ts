// Numbers that one choice cannot hold. Each is drawn evenly, and recorded as a sign and digits, so it shrinks towards zero.

import type { ChoiceSource } from './choices.ts';
import type { Below } from './draws.ts';
import { doubtIn, exactly, type Whole } from './whole.ts';

const WORD = 2n ** 32n;
const MOST_DECIMALS = 15;

function bigBelow(below: Below, bound: bigint): bigint {
  if (bound <= WORD) return BigInt(below(Number(bound)));
  const bits = (bound - 1n).toString(2).length;
  for (;;) {
    let value = 0n;
    for (let have = 0; have < bits; have += 32) value = value * WORD + BigInt(below(Number(WORD)));
    value = BigInt.asUintN(bits, value);
    if (value < bound) return value;
  }
}

/** From 0 to `most`, the highest digit first. The lowest digit is in base `unit`. */
function recordedDigits(source: ChoiceSource, most: bigint, unit: bigint, wanted: (below: Below) => bigint): bigint {
  const digits = [{ place: 1n, base: unit }];
  for (let place = unit; place <= most; place *= WORD) digits.unshift({ place, base: WORD });
  let value = 0n;
  for (const { place, base } of digits) {
    const bound = Math.min(Number(base), Number((most - value) / place + 1n));
    value += place * BigInt(source.choose(bound, (below) => Number((wanted(below) / place) % base) % bound));
  }
  return value;
}

function drawBetween(source: ChoiceSource, min: bigint, max: bigint, unit: bigint, reach = max - min): bigint {
  let drawn: bigint | undefined;
  const wanted = (below: Below): bigint => {
    drawn ??= min + bigBelow(below, reach + 1n);
    return drawn;
  };
  const isNegative = min < 0n && (max < 0n || source.choose(2, (below) => Number(wanted(below) < 0n)) === 1);
  const origin = isNegative ? (max < 0n ? max : -1n) : min > 0n ? min : 0n;
  const distance = recordedDigits(source, isNegative ? origin - min : max - origin, unit, (below) =>
    wanted(below) < origin ? origin - wanted(below) : wanted(below) - origin,
  );
  return isNegative ? origin - distance : origin + distance;
}

/** A seeded source keeps it within `size` of `min`. */
export function drawBigint(source: ChoiceSource, min: Whole, max: Whole, size = Number.POSITIVE_INFINITY): bigint {
  const isWhole = (bound: Whole): boolean => typeof bound === 'bigint' || Number.isInteger(bound);
  if (!isWhole(min) || !isWhole(max) || min > max)
    throw new RangeError(`${min} to ${max} is not a range of whole numbers`);
  // Whatever a rounded bound was meant to be, the value is within it.
  const [least, most] = [BigInt(exactly(min)) + doubtIn(min), BigInt(exactly(max)) - doubtIn(max)];
  if (least > most) throw new RangeError(`${min} to ${max} may have been rounded; write bigints, as in 2n ** 60n`);
  const isHeldBack = size < Number.MAX_SAFE_INTEGER && size < most - least;
  return drawBetween(source, least, most, WORD, isHeldBack ? BigInt(size) : undefined);
}

/** The whole part and the fraction are separate choices, so either can shrink while the other stays. */
export function drawFloat(source: ChoiceSource, min: number, max: number, decimals: number): number {
  if (!Number.isFinite(min) || !Number.isFinite(max) || min > max)
    throw new RangeError(`${min} to ${max} is not a range of numbers`);
  if (!Number.isInteger(decimals) || decimals < 0 || decimals > MOST_DECIMALS)
    throw new RangeError(`the number of decimals must be a whole number from 0 to ${MOST_DECIMALS}, not ${decimals}`);
  const scale = 10 ** decimals;
  if (Math.max(-min, max) * scale > 10 ** MOST_DECIMALS)
    throw new RangeError(`a number cannot hold ${decimals} decimals all the way from ${min} to ${max}; ask for fewer`);
  const [low, high] = [Math.round(min * scale), Math.round(max * scale)];
  const [least, most] = [low / scale < min ? low + 1 : low, high / scale > max ? high - 1 : high];
  if (least > most) throw new RangeError(`no number from ${min} to ${max} has only ${decimals} decimals`);
  return Number(drawBetween(source, BigInt(least), BigInt(most), decimals > 0 ? BigInt(scale) : WORD)) / scale;
}
