/** Where a generator's decisions come from: a seed, or a recording that a shrinker has edited. */
export interface ChoiceSource {
  /**
   * A whole number below `bound`. `draw` says how a seeded source picks it from uniform numbers;
   * a replay ignores it, so that any recording is valid at any size.
   */
  choose(bound: number, draw?: (below: (bound: number) => number) => number): number;
}

const WORD = 2 ** 32;

/** sfc32: 32-bit integer steps only, so every platform gives the same numbers. */
function wordStream(seed: number): () => number {
  let [a, b, c, counter] = [0, seed >>> 0, Math.floor(seed / WORD) >>> 0, 1];
  const next = (): number => {
    const word = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word >>> 0;
  };
  for (let warmUp = 0; warmUp < 15; warmUp++) next();
  return next;
}

export function seededChoices(seed: number): ChoiceSource {
  const next = wordStream(seed);
  const below = (bound: number): number => {
    const unbiasedEnd = 2 ** 53 - (2 ** 53 % bound);
    for (;;) {
      const value = (next() >>> 11) * WORD + next();
      if (value < unbiasedEnd) return value % bound;
    }
  };
  return { choose: (bound, draw) => (draw ? draw(below) : below(bound)) };
}

/** A choice that is now out of range becomes the nearest that is allowed. Past the end come `rest`'s, or zeros. */
export function replayedChoices(choices: number[], rest?: ChoiceSource): ChoiceSource {
  let next = 0;
  return {
    choose: (bound, draw) => {
      if (rest && next >= choices.length) return rest.choose(bound, draw);
      // A generator that retries until it is satisfied may never be, on zeros alone.
      if (next > 2 * choices.length + 10_000) throw new RangeError('the recording ran out');
      return Math.max(0, Math.min(choices[next++] ?? 0, bound - 1));
    },
  };
}
