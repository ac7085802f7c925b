// Ways to draw that leave a recording in which lower choices, and fewer, mean a simpler value.

import type { ChoiceSource } from './choices.ts';

export type Below = (bound: number) => number;

const MOST_ITEMS = 10_000_000;

/** `what` is a plural, as in "vertices". */
export function requireCount(count: number, what: string, least = 0, most = MOST_ITEMS): void {
  if (Number.isInteger(count) && count >= least && count <= Math.min(most, MOST_ITEMS)) return;
  throw new RangeError(
    `the number of ${what} must be a whole number from ${least} to ${Math.min(most, MOST_ITEMS)}, not ${count}`,
  );
}

/** Adds `count` new numbers below `bound` to `taken`. Recording them as they are lets one go without moving the others. */
export function addDistinct(
  source: ChoiceSource,
  bound: number,
  count: number,
  taken = new Set<number>(),
): Set<number> {
  const drawFree = (below: Below): number => {
    for (;;) {
      const index = below(bound);
      if (!taken.has(index)) return index;
    }
  };
  let firstFree = 0;
  for (const wanted = taken.size + count; taken.size < wanted; ) {
    const index = source.choose(bound, drawFree);
    while (taken.has(firstFree)) firstFree++;
    taken.add(taken.has(index) ? firstFree : index);
  }
  return taken;
}

/** Ranks random keys, so that dropping one choice leaves the other items in the same order. */
export function drawPermutation(source: ChoiceSource, length: number): number[] {
  requireCount(length, 'items');
  const keys = Array.from({ length }, () => source.choose(2 ** 32));
  const places = keys.map((_, place) => place).sort((left, right) => (keys[left] as number) - (keys[right] as number));
  const ranks = new Array<number>(length).fill(0);
  for (const [rank, place] of places.entries()) ranks[place] = rank + 1;
  return ranks;
}

/** Stars and bars: every way to share out `total` is as likely. */
function evenShares(below: Below, total: number, parts: number): number[] {
  const slots = total + parts - 1;
  const bars = addDistinct({ choose: (bound, draw) => draw?.(below) ?? below(bound) }, slots, parts - 1);
  const ends = [...Float64Array.from(bars).sort(), slots];
  return ends.map((end, at) => end - (ends[at - 1] ?? -1) - 1);
}

/** Each part but the last is one choice. */
export function drawPartition(source: ChoiceSource, total: number, parts: number, least: number): number[] {
  requireCount(parts, 'parts', total === 0 ? 0 : 1);
  if (![total, least].every(Number.isSafeInteger) || !Number.isSafeInteger(total - parts * least + parts))
    throw new RangeError(
      `a partition takes whole numbers below 2 ** 53, not a total of ${total} and a min of ${least}`,
    );
  let spare = total - parts * least;
  if (spare < 0) throw new RangeError(`${parts} parts of at least ${least} cannot add up to ${total}`);
  let shares: number[] | undefined;
  return Array.from({ length: parts }, (_, at) => {
    const draw = (below: Below): number => {
      shares ??= evenShares(below, spare, parts - at);
      return Math.min(shares.pop() ?? 0, spare);
    };
    const share = at === parts - 1 ? spare : source.choose(spare + 1, draw);
    spare -= share;
    return least + share;
  });
}
