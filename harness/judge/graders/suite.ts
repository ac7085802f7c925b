import pMap from 'p-map';
import type { Suite } from '../../compile/suite/suite.ts';
import { groupBy } from '../../model/collections.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import type { CaseResult, Outcome } from '../../model/result.ts';
import type { Machine } from '../machine.ts';
import { packagesOfTests } from '../suite/host.ts';
import { type Attempt, playSession, type Subject } from '../suite/session.ts';
import type { Grader } from './grader.ts';

/** One file's tests, in as few processes as they allow. */
class FileRun {
  readonly #machine: Machine;
  readonly #subject: Subject;
  /** Tests that ended a process. */
  readonly #fatal = new Set<number>();

  constructor(machine: Machine, subject: Subject) {
    this.#machine = machine;
    this.#subject = subject;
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
    const play = (): ReturnType<typeof playSession> => playSession(machine, this.#subject, chosen, isAlone);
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

/** The teacher's test files import the solution. Each test is a case, and a file takes one process while all goes well. */
export function openSuiteGrader(machine: Machine): Grader {
  const grade: Grader['grade'] = async (program, cases, rules, { stopAfter, onCase } = {}) => {
    const [suite, { limits }] = [rules.suite as Suite, rules];
    const packages = await packagesOfTests(machine, rules, suite);
    const tests = cases.map(({ name, load }, at) => ({
      name,
      at,
      ...(load().test as { file: string; index: number }),
    }));
    const results: (CaseResult | undefined)[] = [];
    let end = cases.length;
    const gradeFile = async ([key, wanted]: [string, typeof tests]): Promise<void> => {
      const byIndex = new Map(wanted.map((test) => [test.index, test]));
      const isWanted = (): boolean => wanted.some(({ at }) => at < end && !results[at]);
      if (!isWanted()) return;
      await new FileRun(machine, { suite, key, program, limits, packages }).grade(
        [...byIndex.keys()],
        (index, outcome) => {
          const { name, at } = byIndex.get(index) as (typeof tests)[number];
          const result = { name, ...outcome };
          results[at] = result;
          if (stopAfter?.includes(outcome.verdict)) end = Math.min(end, at + 1);
          onCase?.(result);
          return end === cases.length || isWanted();
        },
      );
    };
    // A failure is thrown only once the other files have ended, since they still need the program.
    const failures: unknown[] = [];
    const files = groupBy(tests, ({ file }) => file);
    await pMap(files, (file) => gradeFile(file).catch((error: unknown) => failures.push(error)), {
      concurrency: machine.jobs,
    });
    if (failures.length > 0 && !machine.signal.aborted) throw failures[0];
    return results.slice(0, end).filter((result) => result !== undefined);
  };
  return { grade, stop: async () => {} };
}
