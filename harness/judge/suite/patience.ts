// A solution that loops or sleeps in every test would cost the whole time limit for each.
import type { Suite } from '../../course/suite.ts';
import type { Stage } from './session.ts';

/** Neighbours on a core add to CPU time, so a test goes on this much longer at most, and then runs again alone. */
const MOST_MARGIN_MS = 1000;
const GLANCE_MS = 500;
const TIMES_THE_TEACHERS = 5;
/** What a glance is reckoned to cost, with its new process. */
const GLANCE_COST_MS = 1500;
const BUDGET_IN_LIMITS = 5;

/**
 * After one test has used all its time, the next ones get only a glance. Those that need more are then tried again in
 * full: all of them if the solution finishes any test, and otherwise as many as a budget allows, but one at least.
 */
export class Patience {
  readonly #timeMs: number;
  readonly #loadMs: number;
  #overruns = 0;
  #isGlancing = true;
  #spentMs = 0;
  #hasTriedAgain = false;

  constructor(timeMs: number, { overhead }: Suite) {
    this.#timeMs = timeMs;
    this.#loadMs = 2 * overhead.loadMs;
  }

  /** `rightMs` is what the teacher's solution took for the test. */
  allowance({ test }: Stage, rightMs = 0): { cpuMs: number; timeMs: number } {
    const whole = this.#timeMs + Math.min(this.#timeMs, MOST_MARGIN_MS);
    const glance = Math.min(whole, GLANCE_MS + TIMES_THE_TEACHERS * rightMs);
    const extra = test ? 0 : this.#loadMs + MOST_MARGIN_MS;
    const allowed = this.#isGlancing && this.#overruns > 0 ? glance : whole;
    return { cpuMs: allowed + extra, timeMs: Math.min(allowed, this.#timeMs) + extra };
  }

  /** Says whether the stage had only a glance. */
  noteOverrun(): boolean {
    const wasGlance = this.#isGlancing && this.#overruns++ > 0;
    this.#spentMs += wasGlance ? GLANCE_COST_MS : this.#timeMs;
    return wasGlance;
  }

  mayTryAgain(hasFinishedAny: boolean): boolean {
    const isAffordable = !this.#hasTriedAgain || this.#spentMs + this.#timeMs <= BUDGET_IN_LIMITS * this.#timeMs;
    [this.#isGlancing, this.#hasTriedAgain] = [false, true];
    return hasFinishedAny || isAffordable;
  }
}
