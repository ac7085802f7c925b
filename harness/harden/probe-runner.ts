import type { Program } from '../compile/program.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import { JudgeError } from '../model/errors.ts';
import type { Finding } from '../model/result.ts';
import type { CaseData } from '../problem/cases.ts';
import { type ScreenedProgram, Screener } from '../stress/screener.ts';
import { heldToReference } from '../stress/shortfall.ts';

const MOST_IN_BATCH = 64;

/** An input and its answer. */
export interface Probe {
  name: string;
  load(): CaseData;
}

export interface FailedProbe<P> {
  probe: P;
  /** It ran out of the time or memory that it was given. */
  isLost: boolean;
}

/** Runs one program on many inputs: screened in one process where that can be believed, and else as `run` would. */
export class ProbeRunner {
  /** Of the runs that passed. */
  slowestMs = 0;
  passed = 0;
  readonly #compiled: CompiledProblem;
  readonly #screened: ScreenedProgram;
  readonly #screener: Screener;

  private constructor(compiled: CompiledProblem, screened: ScreenedProgram) {
    this.#compiled = compiled;
    this.#screened = screened;
    this.#screener = new Screener(compiled.machine, screened);
  }

  static async use<T>(
    compiled: CompiledProblem,
    screened: ScreenedProgram,
    work: (trial: ProbeRunner) => Promise<T>,
  ): Promise<T> {
    const trial = new ProbeRunner(compiled, screened);
    return work(trial).finally(() => trial.#screener.stop());
  }

  /** From now on an exported `solve` may be called directly, which is far quicker, and may raise false alarms. */
  hurry(): void {
    this.#screener.mayKeepState = true;
  }

  /** In order. Batches start small, since most wrong programs fail at once. */
  async *misses<P extends Probe>(probes: P[], isInTime = (): boolean => true): AsyncGenerator<FailedProbe<P>> {
    const { program } = this.#screened;
    for (let [next, size] = [0, 1]; next < probes.length && isInTime(); size = Math.min(2 * size, MOST_IN_BATCH)) {
      const batch = probes.slice(next, next + (this.#screened.distrust ? 1 : size)).map(({ load }) => load());
      const screenings = await this.#screener.screen(batch.map(({ input }) => ({ input: input.toString() })));
      if (screenings.length === 0) yield* this.#afresh(program, probes[next++] as P);
      for (const [at, { status, stdout, wallMs = 0 }] of screenings.entries()) {
        const [probe, data] = [probes[next++] as P, batch[at] as CaseData];
        const output = Buffer.from(stdout);
        const hasEnded = status === 'clean' || status === 'slow';
        const isRight = hasEnded && (await this.#isRight(data, await this.#compiled.check(data, output, program)));
        if (isRight) this.#pass(wallMs);
        else yield { probe, isLost: status === 'lost' };
      }
    }
  }

  async firstMiss<P extends Probe>(probes: P[]): Promise<FailedProbe<P> | undefined> {
    for await (const miss of this.misses(probes)) return miss;
    return undefined;
  }

  async *#afresh<P extends Probe>(program: Program, probe: P): AsyncGenerator<FailedProbe<P>> {
    const { grader, rules, machine } = this.#compiled;
    const [result] = await grader.grade(program, [probe], { ...rules, limits: this.#screened.limits });
    machine.signal.throwIfAborted();
    if (!result || result.verdict === 'JE')
      throw new JudgeError('judge-failed', result?.message ?? 'The judge failed.');
    if (await this.#isRight(probe.load(), result)) this.#pass(result.cpuMs);
    else yield { probe, isLost: result.verdict === 'TLE' };
  }

  async #isRight(data: CaseData, finding: Finding): Promise<boolean> {
    return (await heldToReference(this.#compiled, data, finding)).verdict === 'AC';
  }

  #pass(ms: number): void {
    this.passed++;
    this.slowestMs = Math.max(this.slowestMs, ms);
  }
}
