import { type ChoiceSource, seededChoices } from '../../authoring/choices.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import type { Recorder } from '../input-source.ts';
import type { Shrinker } from './shrinker.ts';
import { lowerValues, stretchSizes } from './steps.ts';

const COUNTS_SOUGHT_AMONG = 48;
const SIMPLEST_TRIED = 200;
const MUTATIONS_TRIED = 1000;
const MOST_CHOICES_TO_MUTATE = 64;

/** The choice at `at` says how many items follow, and each item takes `width` choices. */
interface Count {
  at: number;
  width: number;
}

type Candidates = Generator<number[]>;

function isSimpler(left: number[], right: number[]): boolean {
  if (left.length !== right.length) return left.length < right.length;
  const at = left.findIndex((choice, index) => choice !== right[index]);
  return at >= 0 && (left[at] as number) < (right[at] as number);
}

/**
 * Shrinks the random choices that made an input, and runs the generator on them again. Whatever comes out is
 * something that the generator could have made, counts and all. Each pass reads the best recording as it goes.
 */
export class ChoiceShrinker {
  readonly #shrinker: Shrinker;
  readonly #recorder: Recorder;
  #best: Recording;

  constructor(shrinker: Shrinker, recorder: Recorder, recording: Recording) {
    this.#recorder = recorder;
    this.#shrinker = shrinker;
    this.#best = recording;
  }

  get #choices(): number[] {
    return this.#best.choices;
  }

  async run(): Promise<void> {
    const random = seededChoices(0);
    for (let before: Recording | undefined; before !== this.#best; ) {
      before = this.#best;
      for (const count of await this.#counts()) await this.#try(this.#fewerItems(count));
      if (before !== this.#best) continue;
      for (const pass of [this.#simplest, this.#shorter, this.#lower, this.#lowerTogether])
        await this.#try(pass.call(this));
      if (before !== this.#best || this.#choices.length > MOST_CHOICES_TO_MUTATE) continue;
      await this.#try(this.#mutations(await this.#counts(), random));
    }
  }

  async #try(candidates: Candidates): Promise<void> {
    for (const batch of this.#shrinker.batches(candidates)) {
      const replays = await Promise.all(batch.map((choices) => this.#recorder.replay(choices)));
      const simpler = replays
        .filter((replay) => replay !== undefined)
        .filter(({ choices }) => isSimpler(choices, this.#choices));
      const adopted = await this.#shrinker.adoptFirst(simpler.map(({ input }) => input));
      this.#best = simpler.find(({ input }) => input === adopted) ?? this.#best;
    }
  }

  /** A count shows itself: lower it by one, and the generator makes fewer choices. */
  async #counts(): Promise<Count[]> {
    const choices = this.#choices;
    const counts: Count[] = [];
    for (const [at, value] of choices.slice(0, COUNTS_SOUGHT_AMONG).entries()) {
      if (value === 0 || (counts.length > 0 && choices.length > 20 * COUNTS_SOUGHT_AMONG)) continue;
      const replay = await this.#recorder.replay(choices.with(at, value - 1));
      if (replay && replay.choices.length < choices.length)
        counts.push({ at, width: choices.length - replay.choices.length });
    }
    return counts;
  }

  #removing({ at, width }: Count, start: number, items: number): number[] {
    return this.#choices.with(at, (this.#choices[at] as number) - items).toSpliced(start, items * width);
  }

  *#fewerItems(count: Count): Candidates {
    const { at, width } = count;
    const spare = (): number => this.#choices[at] ?? 0;
    for (const items of stretchSizes(2 * spare())) {
      // Other choices may lie between a count and its items, so small stretches are tried at every offset.
      const step = this.#choices.length > MOST_CHOICES_TO_MUTATE ? items * width : 1;
      for (let end = this.#choices.length; items <= spare(); end = Math.min(end - step, this.#choices.length)) {
        const start = Math.max(end - items * width, at + 1);
        yield this.#removing(count, start, items);
        if (start === at + 1) break;
      }
    }
  }

  *#shorter(): Candidates {
    for (const size of stretchSizes(this.#choices.length)) {
      for (let start = 0; start + size <= this.#choices.length; start += size) {
        yield this.#choices.toSpliced(start, size);
        yield this.#choices.slice().fill(0, start, start + size);
      }
    }
  }

  *#lower(): Candidates {
    for (let at = 0; at < this.#choices.length; at++) {
      for (const value of lowerValues(this.#choices[at] ?? 0))
        if (at < this.#choices.length) yield this.#choices.with(at, value);
    }
  }

  /** For bugs that need two values to be equal, or in some order. */
  *#lowerTogether(): Candidates {
    for (const shared of new Set(this.#choices)) {
      for (const value of lowerValues(shared))
        yield this.#choices.map((choice) => (choice === shared ? value : choice));
    }
    for (let at = 1; at < this.#choices.length; at++) {
      yield this.#choices.toSpliced(at - 1, 2, ...this.#choices.slice(at - 1, at + 1).reverse());
    }
  }

  /** The very simplest recordings in order, which small steps from a failure may never reach. */
  *#simplest(): Candidates {
    const { bounds } = this.#best;
    if (bounds.length > MOST_CHOICES_TO_MUTATE) return;
    for (let rank = 0; rank < SIMPLEST_TRIED; rank++) {
      let rest = rank;
      const digits = bounds.toReversed().map((bound) => {
        const digit = rest % bound;
        rest = Math.floor(rest / bound);
        return digit;
      });
      yield digits.reverse();
    }
  }

  /** Where no item can simply go, one often can once the others have moved. */
  *#mutations(counts: Count[], random: ChoiceSource): Candidates {
    const start = this.#best;
    for (let tries = 0; tries < MUTATIONS_TRIED && counts.length > 0 && this.#best === start; tries++) {
      const count = counts[random.choose(counts.length)] as Count;
      const room = start.choices.length - count.at - count.width;
      const removed = count.at + 1 + random.choose(Math.max(1, room));
      const choices = this.#removing(count, removed, 1);
      const bounds = start.bounds.toSpliced(removed, count.width);
      for (let changes = 1 + random.choose(choices.length); changes > 0; changes--) {
        const at = random.choose(choices.length);
        if (at !== count.at) choices[at] = random.choose(bounds[at] ?? 1);
      }
      yield choices;
    }
  }
}
