import type { Mutant } from '../compile/mutants.ts';
import type { Program } from '../compile/program.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { HardenReport } from '../model/harden.ts';
import { CrossCheck } from '../stress/cross-check.ts';
import type { AnsweredInput } from './input-pool.ts';
import { type CorrectProgram, compileCandidate } from './originals.ts';
import { eachInTurn, type PhaseClock } from './phase-clock.ts';
import type { Probe } from './probe-runner.ts';
import { Survivor } from './survivor.ts';

/** Finds the mutants that pass the cases, and tries the same inputs on all of them, round by round. */
export class MutantSearch {
  readonly survivors: Survivor[] = [];
  readonly counts: HardenReport['mutants'] = { total: 0, caught: 0, slow: 0, uncompiled: 0, untried: 0 };
  /** The originals that no input has shown to be wrong. */
  sound: CorrectProgram[];
  readonly #judge: LocalJudge;
  readonly #compiled: CompiledProblem;
  readonly #wantsAll: boolean;
  readonly #programs = new Set<Program>();

  /** `wantsAll` notes every input of a round that exposes a mutant, which choosing among them needs. */
  constructor(judge: LocalJudge, compiled: CompiledProblem, originals: CorrectProgram[], wantsAll: boolean) {
    this.#judge = judge;
    this.#compiled = compiled;
    this.sound = originals;
    this.#wantsAll = wantsAll;
  }

  get open(): Survivor[] {
    return this.survivors.filter((each) => each.isOpen && this.sound.includes(each.original));
  }

  /** Before its mutants meet these inputs, since they would be blamed for an original's own bug. */
  checkOriginals(round: AnsweredInput[], isInTime: () => boolean): Promise<void> {
    return eachInTurn(this.sound, this.#judge.machine, { isInTime, onProgress: () => {} }, async (original) => {
      const failed = await original.firstFailed(round, isInTime);
      if (!failed) return;
      const itself = new Survivor(original, original.crossCheck);
      await itself.confirm(failed);
      if (!itself.exposure) return;
      this.survivors.push(itself);
      this.sound = this.sound.filter((each) => each !== original);
    });
  }

  /** One process runs a mutant on the cases and, if it passes them, on the first round. */
  tryMutants(
    mutants: Mutant<CorrectProgram>[],
    cases: Probe[],
    round: AnsweredInput[],
    pace: PhaseClock,
  ): Promise<void> {
    const { counts } = this;
    counts.total = counts.untried = mutants.length;
    return eachInTurn(mutants, this.#judge.machine, pace, async ({ original, mutation, source }) => {
      const program = await compileCandidate(this.#judge, this.#compiled, source());
      if (program) this.#programs.add(program);
      const fate = program
        ? await this.#try(new Survivor(original, new CrossCheck(this.#compiled, program), mutation), cases, round, pace)
        : 'uncompiled';
      counts.untried--;
      if (!fate) return;
      counts[fate]++;
      if (program && this.#programs.delete(program)) program.dispose();
    });
  }

  hunt(round: AnsweredInput[], pace: PhaseClock): Promise<void> {
    return eachInTurn(this.open, this.#judge.machine, pace, (survivor) =>
      survivor.inTrial((trial) => survivor.hunt(trial, round, this.#wantsAll, pace.isInTime)),
    );
  }

  dispose(): void {
    for (const program of this.#programs) program.dispose();
  }

  #try(
    mutant: Survivor,
    cases: Probe[],
    round: AnsweredInput[],
    pace: PhaseClock,
  ): Promise<'slow' | 'caught' | undefined> {
    return mutant.inTrial(async (trial) => {
      const miss = await trial.firstMiss(cases);
      if (miss) return miss.isLost ? 'slow' : 'caught';
      await mutant.hunt(trial, round, this.#wantsAll, pace.isInTime);
      this.survivors.push(mutant);
      return undefined;
    });
  }
}
