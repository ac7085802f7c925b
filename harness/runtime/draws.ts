// Stands in for a generator's Math.random(), so that what it draws can be repeated and edited.
import { seededChoices } from '../authoring/choices.ts';

const FRACTIONS = 2 ** 53;
/** No real run comes nearer to 0 or 1, where Math.ceil(x * n) is 0 and Math.floor(1 + x * n) can round up to n + 1. */
const MARGIN = 2 ** -32;

/** What a generator is to draw: these choices, and then those of the seed, or zeros. */
export interface DrawPlan {
  choices: number[];
  seed?: number;
  /** A generator that asks for more is given up on. */
  most?: number;
}

export class Draws {
  count = 0;
  readonly random: () => number;

  constructor({ choices, seed, most = Number.POSITIVE_INFINITY }: DrawPlan, giveUp: () => never) {
    const rest = seed === undefined ? undefined : seededChoices(seed);
    this.random = (): number => {
      if (this.count >= most) giveUp();
      const choice = choices[this.count++] ?? rest?.choose(FRACTIONS) ?? 0;
      return Math.min(Math.max(choice / FRACTIONS, MARGIN), 1 - MARGIN);
    };
  }
}
