import pMap from 'p-map';
import { hasOnlyInput, type TestCase } from '../model/test-case.ts';
import { readCaseFiles } from '../problem/case-folder.ts';
import { readInputText } from '../problem/cases.ts';
import { ANSWERS_DIFFER } from '../stress/cross-check.ts';
import { largestRecording, smallestRecording } from '../stress/extremes.ts';
import type { InputOrigin, InputSource } from '../stress/input-source.ts';
import { inputSeed, isSpotCheck } from '../stress/schedule.ts';
import type { StressWorker } from '../stress/worker.ts';
import type { Probe } from './probe-runner.ts';
import { atAllSizes } from './sizes.ts';

export interface AnsweredInput extends Probe {
  input: string;
  provenance?: InputOrigin;
  /** From a fresh process. The one in `load` may be screening's. */
  answerOfRecord(): Promise<string>;
}

export interface Extremes {
  smallest?: AnsweredInput;
  largest?: AnsweredInput;
}

type Unanswered = Pick<AnsweredInput, 'name' | 'input' | 'provenance'>;

/** Valid inputs with their answers. They are made once, and every mutant is tried on the same ones. */
export class InputPool {
  /** How many the generator has been asked for. */
  made = 0;
  /** The last round brought nothing new. */
  areExhausted = false;
  readonly #worker: StressWorker;
  #inputSource: InputSource;
  readonly #seed: number;
  readonly #seen = new Set<string>();
  #batches = 0;

  constructor(worker: StressWorker, inputSource: InputSource, seed: number) {
    this.#worker = worker;
    this.#inputSource = inputSource;
    this.#seed = seed;
  }

  /** The generator's smallest and largest, if its choices can be edited. They also show how to vary its sizes. */
  async extremes(): Promise<Extremes> {
    const recorder = this.#inputSource.recorderOn?.(this.#worker);
    if (!recorder) return {};
    const [smallest, largest] = [await smallestRecording(recorder), await largestRecording(recorder, this.#seed)];
    this.#inputSource = await atAllSizes(this.#inputSource, this.#worker, largest, this.#seed);
    const one = async (name: string, made?: { input: string }): Promise<AnsweredInput | undefined> =>
      made && (await this.#answered(await this.#valid([{ name, input: made.input }])))[0];
    return { smallest: await one('the smallest input', smallest), largest: await one('the largest input', largest) };
  }

  /** Stored cases that earn no points. They are taken as valid, and a copy could earn some. */
  stored(cases: TestCase[]): Promise<AnsweredInput[]> {
    return this.#answered(cases.filter(hasOnlyInput).map((each) => ({ name: each.name, input: readInputText(each) })));
  }

  /** Shortest first, and without repeats. */
  async next(count: number, isInTime: () => boolean): Promise<AnsweredInput[]> {
    const [inputSource, huntSeed] = [this.#inputSource, this.#seed];
    const candidates: AnsweredInput[] = [];
    for (const end = this.made + count; this.made < end && (this.made === 0 || isInTime()); ) {
      const indexes = Array.from({ length: Math.min(32, end - this.made) }, () => this.made++);
      const inputs = await Promise.all(inputSource.make(this.#worker, huntSeed, indexes));
      const made = indexes.map((index, at) => ({
        name: `seed ${inputSeed(huntSeed, index)}`,
        input: inputs[at] as string,
        provenance: { inputSource, huntSeed, index },
      }));
      candidates.push(...(await this.#answered(await this.#valid(made))));
    }
    this.areExhausted = candidates.length === 0;
    return candidates.sort((left, right) => left.input.length - right.input.length);
  }

  async #valid(inputs: Unanswered[]): Promise<Unanswered[]> {
    const fresh = inputs.filter(({ input }) => !this.#seen.has(input) && this.#seen.add(input));
    await Promise.all(
      fresh.map(({ input, name }) => this.#worker.host.requireValid(input, name, this.#inputSource.name)),
    );
    return fresh;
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
