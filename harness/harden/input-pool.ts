import pMap from 'p-map';
import { InputError } from '../model/errors.ts';
import { hasOnlyInput, type TestCase } from '../model/test-case.ts';
import { readCaseFiles } from '../problem/case-folder.ts';
import { readInputText } from '../problem/cases.ts';
import { randomCallsOf } from '../problem/plan.ts';
import { ANSWERS_DIFFER } from '../stress/cross-check.ts';
import type { InputOrigin, InputSource } from '../stress/input-source.ts';
import { inputSeed, isSpotCheck } from '../stress/schedule.ts';
import type { StressWorker } from '../stress/worker.ts';
import type { Probe } from './probe-runner.ts';
import { scaledDown } from './sizing.ts';
import { isLarge, openSupply, type Supply } from './supply.ts';

export interface AnsweredInput extends Probe {
  input: string;
  provenance?: InputOrigin;
  /** The group that the plan made it for. */
  group?: string;
  /** It was made with smaller arguments than the plan's. */
  isRescaled?: boolean;
  /** From a fresh process. The one in `load` may be screening's. */
  answerOfRecord(): Promise<string>;
}

export interface Extremes {
  smallest?: AnsweredInput;
  largest?: AnsweredInput;
}

type Unanswered = Pick<AnsweredInput, 'name' | 'input' | 'provenance' | 'group' | 'isRescaled'>;

/** Rounds grow, since each costs every survivor a process, and most that can be exposed soon are. */
const ROUND = { first: 128, most: 1024, step: 32 };
const SCALED_SIZES = [4, 10, 40];

/** Valid inputs with their answers. They are made once, and every mutant is tried on the same ones. */
export class InputPool {
  /** How many the generators have been asked for. */
  made = 0;
  readonly seed: number;
  readonly supplies: Supply[] = [];
  readonly #worker: StressWorker;
  readonly #owned: InputSource[] = [];
  readonly #seen = new Set<string>();
  readonly #rounds: AnsweredInput[][] = [];
  #batches = 0;

  constructor(worker: StressWorker, seed: number) {
    this.#worker = worker;
    this.seed = seed;
  }

  async open(): Promise<void> {
    const { problem, canValidate } = this.#worker.crossCheck.compiled;
    for (const call of randomCallsOf(problem)) {
      const supply = await openSupply(this.#worker, call, this.seed, this.#owned);
      if (supply.isEdited)
        await this.#worker.host.requireValid(
          await this.plainInput(supply, 0),
          `seed ${inputSeed(this.seed, 0)}`,
          supply.plain.name,
        );
      this.supplies.push(supply);
    }
    if (!canValidate || this.supplies.some(({ hasSmall }) => hasSmall)) return;
    const smaller = this.supplies.flatMap(({ call, plain, sizing }) =>
      SCALED_SIZES.map((size) => ({
        ...call,
        args: scaledDown(call.args, size, sizing?.isRescaled ? sizing.fullSize : plain.length),
      })),
    );
    for (const call of smaller)
      try {
        const supply = await openSupply(this.#worker, call, this.seed, this.#owned);
        if (!supply.hasLarge) this.supplies.push({ ...supply, isEdited: true, isRescaled: true });
      } catch (error) {
        // The generator was not written for such arguments.
        if (!(error instanceof InputError)) throw error;
      }
  }

  stop(): Promise<unknown> {
    return Promise.all(this.#owned.map((each) => each.stop?.()));
  }

  plainInput({ plain }: Supply, index: number): Promise<string> {
    return plain.make(this.#worker, this.seed, [index])[0] as Promise<string>;
  }

  /** The smallest and the largest of the small inputs, where a generator's choices can be edited. */
  async extremes(): Promise<Extremes> {
    const ends: AnsweredInput[] = [];
    for (const supply of this.supplies) {
      const named = Object.entries({ smallest: supply.smallest, largest: supply.largest });
      const inputs = named.flatMap(([end, input]) =>
        input === undefined || isLarge(input.length) ? [] : { name: `the ${end} input`, input },
      );
      ends.push(...(await this.admit(supply, this.#unseen(inputs))));
    }
    ends.sort((one, other) => one.input.length - other.input.length);
    return { smallest: ends[0], largest: this.supplies.some(({ hasLarge }) => hasLarge) ? undefined : ends.at(-1) };
  }

  /** Stored cases that earn no points. They are taken as valid, and a copy could earn some. */
  stored(cases: TestCase[]): Promise<AnsweredInput[]> {
    return this.#answered(
      cases.filter(hasOnlyInput).map((each) => ({ name: each.name, input: readInputText(each), group: each.group })),
    );
  }

  /** Small inputs, shortest first, and without repeats. It is empty once there are no more, or `most` have been made. */
  async round(number: number, most: number, isInTime: () => boolean): Promise<AnsweredInput[]> {
    const known = this.#rounds[number];
    if (known) return known;
    const [supplies, huntSeed, round] = [
      this.supplies.filter(({ hasSmall }) => hasSmall),
      this.seed,
      [] as AnsweredInput[],
    ];
    const end = Math.min(most, this.made + (number === 0 ? ROUND.first : Math.min(2 * this.made, ROUND.most)));
    while (supplies.length > 0 && this.made < end && (this.made === 0 || isInTime())) {
      const indexes = Array.from({ length: Math.min(ROUND.step, end - this.made) }, () => this.made++);
      for (const [turn, supply] of supplies.entries()) {
        const [inputSource, own] = [supply.source, indexes.filter((index) => index % supplies.length === turn)];
        const inputs = await Promise.all(inputSource.make(this.#worker, huntSeed, own));
        const made = own.map((index, at) => ({
          name: `seed ${inputSeed(huntSeed, index)}`,
          input: inputs[at] as string,
          provenance: { inputSource, huntSeed, index },
        }));
        round.push(
          ...(await this.admit(
            supply,
            this.#unseen(made.filter(({ input }) => !isLarge(input.length) && (input || !supply.isEdited))),
          )),
        );
      }
    }
    this.#rounds[number] = round.sort((left, right) => left.input.length - right.input.length);
    return round;
  }

  /** Those that are valid, with their answers. */
  async admit({ isEdited, isRescaled, plain, call }: Supply, inputs: Unanswered[]): Promise<AnsweredInput[]> {
    const { host, crossCheck } = this.#worker;
    const isValid = async ({ input, name }: Unanswered): Promise<boolean> => {
      if (isEdited) return !(await host.complaintAbout(input, name, crossCheck.compiled.problem.caseDefaults));
      await host.requireValid(input, name, plain.name);
      return true;
    };
    const verdicts = await Promise.all(inputs.map(isValid));
    return this.#answered(
      inputs.flatMap((each, at) => (verdicts[at] ? { ...each, group: call.group, isRescaled } : [])),
    );
  }

  #unseen<T extends { input: string }>(inputs: T[]): T[] {
    return inputs.filter(({ input }) => !this.#seen.has(input) && this.#seen.add(input));
  }

  async #answered(inputs: Unanswered[]): Promise<AnsweredInput[]> {
    const { crossCheck } = this.#worker;
    const { compiled } = crossCheck;
    const [first, screened] = [inputs[0], await this.#worker.answers(inputs.map(({ input }) => input))];
    // With wrong answers to go by, every survivor would seem to raise false alarms, and be given up.
    const suggested = screened[0];
    if (first && suggested !== undefined && isSpotCheck(this.#batches++)) {
      const expected = await compiled.solve('reference', first.input, first.name);
      if (!(await crossCheck.isFaithful(first.input, expected, suggested)))
        crossCheck.reference.distrust ??= ANSWERS_DIFFER;
    }
    if (crossCheck.reference.distrust) screened.length = 0;
    const files = readCaseFiles(compiled.problem.caseDefaults.solutionFiles);
    const answerOne = async (each: Unanswered, at: number): Promise<AnsweredInput> => {
      const answerOfRecord = (): Promise<string> => compiled.solve('reference', each.input, each.name);
      const answer = screened[at] ?? (await answerOfRecord());
      return {
        ...each,
        answerOfRecord,
        load: () => ({ input: Buffer.from(each.input), answer: Buffer.from(answer), files }),
      };
    };
    return pMap(inputs, answerOne, { concurrency: compiled.machine.jobs });
  }
}
