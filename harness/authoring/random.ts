import type { ChoiceSource } from './choices.ts';

/** The only randomness a generator may use. Earlier items and lower numbers count as simpler. */
export class Random {
  readonly #source: ChoiceSource;
  readonly #size: number;

  constructor(source: ChoiceSource, size: number = Number.POSITIVE_INFINITY) {
    this.#source = source;
    this.#size = size;
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    return min + this.#source.choose(span(min, max));
  }

  /** Like `int`, for how many of something there are: a stress test keeps it near `min` at first. */
  count(min: number, max: number): number {
    const bound = span(min, max);
    return min + this.#source.choose(bound, (below) => below(Math.min(bound, this.#size + 1)));
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.#source.choose(2, (below) => Number(below(2 ** 32) < probability * 2 ** 32)) === 1;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.int(0, items.length - 1)] as T;
  }

  /** `count` items from different places in `items`, in random order. */
  sample<T>(items: ArrayLike<T>, count: number): T[] {
    if (count > items.length) throw new RangeError(`cannot take ${count} different items from ${items.length}`);
    const taken = new Set<number>();
    const drawFree = (below: (bound: number) => number): number => {
      for (;;) {
        const index = below(items.length);
        if (!taken.has(index)) return index;
      }
    };
    // Recording absolute places lets a shrinker drop one item without moving the others.
    let firstFree = 0;
    while (taken.size < count) {
      const index = this.#source.choose(items.length, drawFree);
      while (taken.has(firstFree)) firstFree++;
      taken.add(taken.has(index) ? firstFree : index);
    }
    return Array.from(taken, (index) => items[index] as T);
  }

  shuffle<T>(items: ArrayLike<T>): T[] {
    return this.sample(items, items.length);
  }
}

function span(min: number, max: number): number {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max || max - min >= 2 ** 53) {
    throw new RangeError(`${min} to ${max} is not a range of whole numbers`);
  }
  return max - min + 1;
}
