import { theOption } from '../model/phrase.ts';
import type { Failure } from '../model/result.ts';
import { ANSWERS_DIFFER } from './cross-check.ts';
import type { InputSource } from './input-source.ts';
import { DistinctInputs } from './notices.ts';
import { inputSeed, isSpotCheck } from './schedule.ts';
import type { ScreenedCase, StressWorker } from './worker.ts';

/** Batches grow until they take about this long, which keeps messages few and the bounds prompt. */
const BATCH = { targetMs: 100, least: 2, most: 128 };

export interface HuntBounds {
  seed: number;
  runs: number;
  /** On the clock of performance.now(). */
  deadline: number;
}

/** Tries inputs on every worker, and ends with the lowest-numbered one that fails. */
export class Hunt {
  /** How many inputs have passed. */
  passed = 0;
  /** The reference printed something for one of them. */
  hasAnswers = false;
  readonly variety = new DistinctInputs();
  found: { index: number; failure: Failure } | undefined;
  /** A spot check failed where screening had seen nothing, so screening may have missed earlier failures too. */
  wasMisled = false;
  readonly #inputSource: InputSource;
  readonly #bounds: HuntBounds;
  #next = 0;
  #end: number;
  #fault: { error: unknown } | undefined;

  constructor(inputSource: InputSource, bounds: HuntBounds) {
    this.#inputSource = inputSource;
    this.#bounds = bounds;
    this.#end = bounds.runs;
  }

  async run(workers: StressWorker[], onProgress: () => void): Promise<void> {
    await Promise.all(workers.map((worker) => this.#work(worker, onProgress)));
    if (this.#fault) throw this.#fault.error;
  }

  /** The first input is tried however short the time, or a hunt could pass with none. */
  #isWanted(index: number): boolean {
    return index < this.#end && (index === 0 || performance.now() < this.#bounds.deadline);
  }

  #settle(index: number, result: { failure: Failure } | { error: unknown }): void {
    if (index >= this.#end) return;
    this.#end = index;
    this.found = 'failure' in result ? { index, ...result } : undefined;
    this.#fault = 'error' in result ? result : undefined;
  }

  async #work(worker: StressWorker, onProgress: () => void): Promise<void> {
    for (let size = BATCH.least; this.#isWanted(this.#next); ) {
      const [first, started] = [this.#next, performance.now()];
      this.#next = Math.min(first + size, this.#end);
      const inputs = await this.#validInputs(worker, first, this.#next - first);
      let index = first;
      try {
        for await (const screened of worker.screen(inputs, true)) {
          if (!this.#isWanted(index)) break;
          await this.#examine(worker, index, inputs[screened.index] as string, screened);
          onProgress();
          if (!this.#isWanted(++index)) break;
        }
      } catch (error) {
        if (worker.crossCheck.compiled.machine.signal.aborted) return;
        this.#settle(index, { error });
      }
      if (worker.crossCheck.compiled.machine.signal.aborted) return;
      const wasQuick = performance.now() - started < BATCH.targetMs;
      size = Math.max(BATCH.least, Math.min(wasQuick ? size * 2 : Math.floor(size * 0.75), BATCH.most));
    }
  }

  /** The inputs before the first that the problem fails to make. */
  async #validInputs(worker: StressWorker, first: number, count: number): Promise<string[]> {
    const indexes = Array.from({ length: count }, (_, offset) => first + offset);
    const validated = this.#inputSource
      .make(worker, this.#bounds.seed, indexes)
      .map(async (made, at) => worker.host.requireValid(await made, this.#label(first + at), this.#inputSource.name));
    const inputs: string[] = [];
    for (const result of await Promise.allSettled(validated)) {
      if (result.status === 'rejected') {
        if (!worker.crossCheck.compiled.machine.signal.aborted)
          this.#settle(first + inputs.length, { error: result.reason });
        break;
      }
      inputs.push(result.value);
    }
    return inputs;
  }

  #label(index: number): string {
    return `seed ${inputSeed(this.#bounds.seed, index)} (input ${index + 1} of ${theOption('seed', this.#bounds.seed)})`;
  }

  async #examine(
    { crossCheck }: StressWorker,
    index: number,
    input: string,
    { symptom, screening, expected }: ScreenedCase,
  ): Promise<void> {
    const seemsRight = symptom?.verdict === 'AC';
    let answer = expected;
    if (!screening && expected !== undefined && !crossCheck.reference.distrust && !isSpotCheck(index)) {
      const failure = await crossCheck.confirmAgainst(expected, input, this.#label(index));
      if (failure) return this.#settle(index, { failure });
    } else if (!seemsRight || isSpotCheck(index)) {
      const fresh = await crossCheck.confirm(input, this.#label(index));
      answer = fresh.expected;
      if (expected !== undefined && !(await crossCheck.isFaithful(input, fresh.expected, expected))) {
        for (const program of [crossCheck.solution, crossCheck.reference]) program.distrust ??= ANSWERS_DIFFER;
      }
      if (fresh.failure && seemsRight) {
        crossCheck.solution.distrust ??= 'a fresh process disagreed with screening';
        this.wasMisled = true;
      }
      if (fresh.failure) return this.#settle(index, { failure: fresh.failure });
      if (screening && !seemsRight && expected !== undefined) crossCheck.solution.noteFalseAlarm(screening);
    }
    this.passed++;
    this.hasAnswers ||= Boolean(answer?.trim());
    this.variety.add(input);
  }
}
