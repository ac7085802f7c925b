import { InputError, messageOf } from '../../model/errors.ts';
import type { Outcome } from '../../model/result.ts';
import type { Machine } from '../machine.ts';
import type { Attempt, Pairing } from './attempt.ts';
import { playSession } from './session.ts';

/** One file's tests, in as few processes as they allow. */
export class FileRun {
  readonly #machine: Machine;
  readonly #pairing: Pairing;
  /** Tests that ended a process. */
  readonly #fatal = new Set<number>();

  constructor(machine: Machine, pairing: Pairing) {
    this.#machine = machine;
    this.#pairing = pairing;
  }

  /** `onOutcome` says whether to go on. */
  async grade(wanted: number[], onOutcome: (index: number, outcome: Outcome) => boolean): Promise<void> {
    const waiting = new Set(wanted.toSorted((left, right) => left - right));
    for (let isGoing = true; isGoing && waiting.size > 0; ) {
      const attempts = await this.#play(this.#withEarlier([...waiting]), false);
      const settled = new Map<Attempt, Outcome>();
      for (const index of [...waiting].filter((each) => attempts.has(each))) {
        const attempt = attempts.get(index) as Attempt;
        // Tests that fell together, as when the file would not load, stand or fall together again.
        const outcome = settled.get(attempt) ?? (isGoing ? await this.#settle(index, attempt) : attempt.outcome);
        if (outcome.verdict === attempt.outcome.verdict) settled.set(attempt, outcome);
        waiting.delete(index);
        isGoing &&= onOutcome(index, outcome);
      }
    }
  }

  /** A test may build on the state that earlier ones left, so those run again, unless they would end the process. */
  #withEarlier(wanted: number[]): number[] {
    const all = Array.from({ length: Math.max(...wanted) + 1 }, (_, index) => index);
    return all.filter((index) => wanted.includes(index) || !this.#fatal.has(index));
  }

  async #settle(index: number, { outcome, doubt }: Attempt): Promise<Outcome> {
    if (!doubt) return outcome;
    const again = async (chosen: number[]): Promise<Outcome | undefined> =>
      (await this.#play(chosen, doubt === 'machine')).get(index)?.outcome;
    const byItself = await again([index]);
    if (doubt === 'process') return byItself?.verdict === 'AC' ? byItself : outcome;
    const isTelling = byItself?.verdict === 'AC' || byItself?.verdict === outcome.verdict;
    const second = isTelling ? byItself : await again(this.#withEarlier([index]));
    return { ...(second ?? outcome), rerunAlone: true };
  }

  async #play(chosen: number[], isAlone: boolean): Promise<Map<number, Attempt>> {
    const machine = this.#machine;
    const play = (): ReturnType<typeof playSession> => playSession(machine, this.#pairing, chosen, isAlone);
    try {
      const { attempts, fatal } = await machine.retryingOnce(() =>
        isAlone ? machine.alone(play) : machine.inSlot(play),
      );
      for (const index of fatal) this.#fatal.add(index);
      if (fatal.length > 0 || chosen.every((index) => attempts.has(index))) return attempts;
      throw new Error('The test runner ended before it had run every test.');
    } catch (error) {
      if (error instanceof InputError || machine.signal.aborted) throw error;
      const failed: Attempt = {
        outcome: { verdict: 'JE', cpuMs: 0, wallMs: 0, memoryKiB: 0, message: messageOf(error) },
      };
      return new Map(chosen.map((index) => [index, failed]));
    }
  }
}
