import { seededChoices } from '../../authoring/choices.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import { sha256 } from '../../system/files.ts';
import { findCount } from '../extremes.ts';
import type { Recorder } from '../input-source.ts';
import type { Measured, Meter } from './meter.ts';
import { type Move, randomMove, sweep } from './moves.ts';

/** A small generator runs out of new inputs. */
const MOST_REPEATS = 200;

/**
 * Edits a generator's choices, and keeps each edit that makes the input cost more. Inputs over the limit cannot be
 * ranked, so after the first of those it goes on with a lower count, and raises the count again at the end.
 */
export class Climb {
  /** At full size. */
  worst: Measured;
  readonly #recorder: Recorder;
  readonly #meter: Meter;
  readonly #seed: number;
  readonly #seen = new Set<string>();
  #best: Recording;
  /** The best, at the size that is being tried. */
  #rival: Measured;
  #lowered?: { at: number; count: number };
  #repeats = 0;

  constructor(recorder: Recorder, meter: Meter, seed: number, start: Recording, first: Measured) {
    this.#recorder = recorder;
    this.#meter = meter;
    this.#seed = seed;
    this.#best = start;
    this.#rival = this.worst = first;
    this.#seen.add(sha256(start.input));
  }

  async run(goesOn: () => boolean): Promise<void> {
    const random = seededChoices(this.#seed);
    const planned = sweep(() => this.#best);
    while (goesOn() && this.#repeats < MOST_REPEATS) {
      if (this.#rival.outcome.verdict !== 'AC') {
        if (await this.#lower()) continue;
        break;
      }
      const move: Move | undefined = planned.next().value;
      // Fine-tuning is not worth waiting for once the limit is broken.
      if (!move && this.#lowered) break;
      await this.#try(move ?? randomMove(random));
    }
    if (!this.#lowered || this.#best.input === this.worst.input) return;
    const whole = await this.#meter.measure(this.#best.input);
    if (whole.outcome.verdict !== 'AC') this.worst = whole;
  }

  async #try(move: Move): Promise<void> {
    const whole = await this.#recorder.replay(move(this.#best), this.#seed);
    const made = whole && (await this.#atTrialSize(whole));
    const digest = made && sha256(made.input);
    if (!whole || !made || !digest || this.#seen.has(digest)) return void this.#repeats++;
    this.#seen.add(digest);
    this.#repeats = 0;
    const worse = await this.#meter.ifWorse(made.input, this.#rival);
    if (!worse) return;
    [this.#best, this.#rival] = [whole, worse];
    if (!this.#lowered) this.worst = worse;
  }

  async #atTrialSize(whole: Recording): Promise<Recording | undefined> {
    if (!this.#lowered) return whole;
    const { at, count } = this.#lowered;
    return this.#recorder.replay(whole.choices.with(at, Math.min(count, whole.choices[at] ?? 0)), this.#seed);
  }

  /** False where there is nothing more to find. */
  async #lower(): Promise<boolean> {
    if (!this.#meter.isOverLimit(this.#rival.outcome)) return false;
    const at = this.#lowered?.at ?? (await findCount(this.#recorder, this.#best, this.#seed));
    const count = at === undefined ? 0 : (this.#lowered?.count ?? this.#best.choices[at] ?? 0);
    if (at === undefined || count === 0) return false;
    this.#lowered = { at, count: Math.floor(count / 4) };
    const made = await this.#atTrialSize(this.#best);
    if (made) this.#rival = await this.#meter.measure(made.input);
    return made !== undefined;
  }
}
