import { dataFilesOf } from '../compile/included.ts';
import type { Program } from '../compile/program.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { Outcome } from '../model/result.ts';
import { assess, type CaseData } from './assess.ts';
import { isIdle, ranShort } from './limit-verdict.ts';
import type { Machine } from './machine.ts';
import type { Referee } from './referee.ts';

/** Neighbours on a core can nearly double CPU time, so a run in company goes on that long before it is stopped. */
const BORDERLINE_FACTOR = 2;

interface Attempt {
  outcome: Outcome;
  /** It ran out of time, but might not have with the machine to itself. */
  isDoubtful: boolean;
}

/** Judges one program on any number of cases, each in a fresh process. */
export class CaseRunner {
  readonly #machine: Machine;
  readonly #program: Program;
  readonly #referee: Referee;
  #idlesAlone = false;
  #needsRoom = false;

  constructor(machine: Machine, program: Program, referee: Referee) {
    this.#machine = machine;
    this.#program = program;
    this.#referee = referee;
  }

  /** `load` is called only once a core is free, so that waiting cases take no memory. */
  async judge(load: () => CaseData, onOutput?: (stdout: Buffer) => void): Promise<Outcome> {
    try {
      const machine = this.#machine;
      const first = await machine.retryingOnce(() => machine.inSlot(() => this.#attempt(load, false, onOutput)));
      if (!first.isDoubtful) return first.outcome;
      const second = await machine.retryingOnce(() => machine.alone(() => this.#attempt(load, true, onOutput)));
      return { ...second.outcome, rerunAlone: true };
    } catch (error) {
      if (error instanceof InputError || this.#machine.signal?.aborted) throw error;
      return { verdict: 'JE', cpuMs: 0, wallMs: 0, memoryKiB: 0, message: messageOf(error) };
    }
  }

  async #attempt(load: () => CaseData, isAlone: boolean, onOutput?: (stdout: Buffer) => void): Promise<Attempt> {
    const { sandbox, signal, crowding } = this.#machine;
    signal?.throwIfAborted();
    const data = load();
    const { limits } = this.#referee.rules;
    const quickJob = this.#needsRoom ? undefined : this.#program.quickJob?.(sandbox, limits);
    const job = quickJob ?? this.#program.job(sandbox, limits);
    job.command.args.push(...(data.solutionArgs ?? this.#referee.rules.solutionArgs ?? []));
    job.files = dataFilesOf(this.#program.source);
    if (!isAlone) {
      job.limits.cpuMs *= BORDERLINE_FACTOR;
      job.limits.wallMs *= crowding;
    }
    const play = await this.#referee.play({ ...job, signal }, data);
    const { run } = play;
    if (quickJob && ranShort(run, limits)) {
      this.#needsRoom = true;
      return this.#attempt(load, isAlone, onOutput);
    }
    onOutput?.(run.stdout);
    const outcome = await assess(this.#program, play, data, this.#referee.rules);
    const isCertain = run.stoppedFor === 'cpu' || (isIdle(run) && this.#idlesAlone);
    if (isAlone && isIdle(run)) this.#idlesAlone = true;
    return { outcome, isDoubtful: outcome.verdict === 'TLE' && !isCertain };
  }
}
