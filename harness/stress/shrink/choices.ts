import { seededChoices } from '../../authoring/choices.ts';
import { memo } from '../../model/collections.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import type { Recorder } from '../input-source.ts';
import * as counting from './counts.ts';
import type { Shrinker } from './shrinker.ts';
import { simplestRecordings, swappedOrEqualised, withGapsClosed, withStretchesCleared } from './values.ts';

const COUNTS_SOUGHT = { among: 48, inLongRecording: 3, longFrom: 1000 };
const HUNT_TRIES = { withLowerCount: 64, fromNothing: 400 };
/** The last resort gets fewer tries where each may cost a process. */
const REDRAWS = { ifLong: 96, perChoice: 200, last: 1500, lastIfCostly: 200 };
const SPARE_CHOICES = 200;
/** So short an input is taken in at a glance, and chance seldom makes a withStretchesCleared one that fails. */
const SHORT_LENGTH = 16;

type Candidates = Iterable<number[]>;

function isSimpler(left: Recording, right: Recording): boolean {
  const at = left.choices.findIndex((choice, index) => choice !== right.choices[index]);
  const order =
    left.input.length - right.input.length ||
    left.choices.length - right.choices.length ||
    (left.choices[at] ?? 0) - (right.choices[at] ?? 0);
  return order < 0;
}

/**
 * Shrinks the random choices that made an input, and runs the generator on them again. Whatever comes out is
 * something that the generator could have made, counts and all.
 */
export class ChoiceShrinker {
  readonly #shrinker: Shrinker;
  readonly #recorder: Recorder;
  readonly #random = seededChoices(0);
  readonly #replays = new Map<string, Promise<Recording | undefined>>();
  #best: Recording;
  #counts: counting.Count[] = [];
  #lastHuntedBelow: string | undefined;
  #hasHuntedInVain = false;

  constructor(shrinker: Shrinker, recorder: Recorder, recording: Recording) {
    this.#recorder = recorder;
    this.#shrinker = shrinker;
    this.#best = recording;
  }

  get #choices(): number[] {
    return this.#best.choices;
  }

  get #isLoose(): boolean {
    return !this.#shrinker.worker.crossCheck.compiled.programs.generator;
  }

  /** A pass waits until those before it have nothing left to give. */
  async run(): Promise<void> {
    const isCostly = this.#isLoose || this.#shrinker.worker.crossCheck.solution.distrust;
    const passes = [
      () => this.#fewerItems(1),
      () => this.#huntWithLowerCount(),
      // Early only where the passes that follow would be slow, or have no count to lower.
      () => (this.#choices.length > counting.FEW_CHOICES || this.#counts.length === 0) && this.#huntFromNothing(),
      () => this.#fewerItems(this.#choices.length > COUNTS_SOUGHT.longFrom ? COUNTS_SOUGHT.inLongRecording : Infinity),
      () => this.#tryUntilAdopted(this.#unevenStretches()),
      () => this.#simplerValues(),
      () => this.#huntFromNothing(),
      () => this.#tryUntilAdopted(this.#redraws(isCostly ? REDRAWS.lastIfCostly : REDRAWS.last)),
    ];
    for (let next = 0; next < passes.length; ) {
      const before = this.#best.input;
      await passes[next]?.();
      next = this.#best.input === before ? next + 1 : 0;
    }
  }

  readonly #replay: counting.Replay = async (choices) => {
    this.#shrinker.checkTime();
    const replay = (): Promise<Recording | undefined> =>
      this.#recorder.replay(choices, undefined, 2 * this.#choices.length + SPARE_CHOICES);
    // Passes often meet on the same short recording.
    return choices.length > counting.FEW_CHOICES ? replay() : memo(this.#replays, choices.join(), replay);
  };

  async #adopt(replays: (Recording | undefined)[]): Promise<boolean> {
    const simpler = replays.filter((each): each is Recording => each !== undefined && isSimpler(each, this.#best));
    const changed = simpler.filter(({ input }) => input !== this.#best.input);
    const adopted = await this.#shrinker.adoptFirst(changed.map(({ input }) => input));
    this.#best = simpler.find(({ input }) => input === (adopted ?? this.#best.input)) ?? this.#best;
    return adopted !== undefined;
  }

  async #try(candidates: Candidates, isOneEnough = false): Promise<boolean> {
    for (const batch of this.#shrinker.batches(candidates)) {
      const replays = await Promise.all(batch.map(this.#replay));
      if ((await this.#adopt(replays)) && isOneEnough) return true;
    }
    return false;
  }

  /** For edits of one recording, which are of no use once another has been adopted. */
  #tryUntilAdopted(candidates: Candidates): Promise<boolean> {
    return this.#try(candidates, true);
  }

  async #fewerItems(mostCounts: number): Promise<void> {
    this.#counts = [];
    const isSought = (at: number): boolean => at < Math.min(this.#choices.length, COUNTS_SOUGHT.among);
    for (let at = 0; isSought(at) && this.#counts.length < mostCounts; at++) {
      const count = await counting.countAt(at, this.#best, this.#replay);
      if (count && (await this.#removeItems(count))) at--;
      else if (count) this.#counts.push(count);
    }
  }

  async #removeItems(count: counting.Count): Promise<boolean> {
    const choices = this.#choices;
    if (await this.#tryUntilAdopted(counting.withoutCountedItems(choices, count))) return true;
    const mayCountTests = this.#counts.length === 0;
    return mayCountTests && this.#tryUntilAdopted(await counting.withoutEachItem(choices, count, this.#replay));
  }

  /** Hunts again with the first count lower. A generator of ours needs none of this, as its hunt began small. */
  async #huntWithLowerCount(): Promise<void> {
    const [count] = this.#counts;
    if (!count || !this.#isLoose) return;
    const { at, lowerings } = count;
    const size = this.#choices.slice(0, at + 1).join();
    if (size === this.#lastHuntedBelow) return;
    const starts = Array.from({ length: HUNT_TRIES.withLowerCount }, () => {
      // The least sizes have few inputs, so they come less often.
      const rank = Math.max(this.#random.choose(lowerings.length), this.#random.choose(lowerings.length));
      return [...this.#choices.slice(0, at), (lowerings[rank] as counting.Lowering).value];
    });
    if (!(await this.#huntFrom(starts))) this.#lastHuntedBelow = size;
  }

  /** Hunts again from nothing, for a generator whose small inputs do not come from lower choices. */
  async #huntFromNothing(): Promise<void> {
    if (!this.#isLoose || this.#hasHuntedInVain || this.#best.input.length <= SHORT_LENGTH) return;
    this.#hasHuntedInVain = !(await this.#huntFrom(Array<number[]>(HUNT_TRIES.fromNothing).fill([])));
  }

  /** Goes on from each start at random, until that gives a simpler failure. */
  async #huntFrom(starts: Candidates): Promise<boolean> {
    const most = 2 * this.#choices.length + SPARE_CHOICES;
    for (const batch of this.#shrinker.batches(starts)) {
      const replays = batch.map((choices) => this.#recorder.replay(choices, this.#random.choose(2 ** 31), most));
      if (await this.#adopt(await Promise.all(replays))) return true;
    }
    return false;
  }

  *#unevenStretches(): Candidates {
    for (const { at, lowerings } of this.#choices.length > counting.FEW_CHOICES ? [] : this.#counts)
      for (const lowering of lowerings.slice(-2)) yield* counting.atEveryOffset(this.#choices, at, lowering);
  }

  *#redraws(tries: number): Candidates {
    const { length } = this.#choices;
    const most = Math.min(tries, length > counting.FEW_CHOICES ? REDRAWS.ifLong : REDRAWS.perChoice * length);
    for (let tried = 0; tried < most && this.#counts.length > 0; tried++)
      yield counting.redrawn(this.#best, this.#counts, this.#random);
  }

  async #simplerValues(): Promise<void> {
    const best = (): Recording => this.#best;
    await this.#tryUntilAdopted(simplestRecordings(best));
    await this.#try(withStretchesCleared(best));
    await this.#tryUntilAdopted(withGapsClosed(best));
    for (let at = 0; at < this.#choices.length; at++) await this.#lower([at]);
    // For bugs that need two values to be equal, or in some order.
    await this.#try(swappedOrEqualised(best));
    for (const shared of new Set(this.#choices)) {
      const places = this.#choices.flatMap((choice, at) => (choice === shared ? at : []));
      if (places.length > 1) await this.#lower(places);
    }
  }

  /** By bisection, which for a fraction ends when a step is too small to change the input. */
  async #lower(places: number[]): Promise<void> {
    const current = (): number => this.#choices[places[0] as number] ?? 0;
    for (let step = current(); step > 0 && current() > 0; step = step > 1 ? Math.ceil(step / 2) : 0) {
      const [choices, before] = [this.#choices.slice(), this.#best.input];
      for (const at of places) choices[at] = Math.max(0, current() - step);
      const made = await this.#replay(choices);
      await this.#adopt([made]);
      if (made?.input === before) return;
    }
  }
}
