// Spares a problem's checks most starts of Node. Screening may show that two answers agree, but never that they differ.

import { dataFilesOf } from '../compile/source.ts';
import type { CompiledProblem, Solver } from '../generate/compiled-problem.ts';
import { MIB, TOOL_LIMITS } from '../model/limits.ts';
import type { Invocation } from '../model/problem.ts';
import { ScreenedProgram, Screener } from '../stress/screener.ts';

/** Beyond these, the start is a small part of a run. */
const LIMITS = { ...TOOL_LIMITS, timeMs: 1000 };
const LONGEST_INPUT = MIB;

interface Pool {
  screened: ScreenedProgram;
  idle: Screener[];
}

export class QuickSolvers {
  readonly #compiled: CompiledProblem;
  readonly #pools = new Map<Solver, Pool>();
  readonly #screeners: Screener[] = [];

  constructor(compiled: CompiledProblem) {
    this.#compiled = compiled;
  }

  /** Nothing where it takes a fresh process to know. A solver's first input gets one, to show that it starts. */
  async answer(role: Solver, input: string, invocation: Invocation): Promise<string | undefined> {
    const { programs, machine } = this.#compiled;
    const [program, pool] = [programs[role], this.#pools.get(role)];
    if (!program || dataFilesOf(program.source).length > 0) return undefined;
    if (!pool) this.#pools.set(role, { screened: new ScreenedProgram(program, LIMITS), idle: [] });
    if (!pool || input.length > LONGEST_INPUT || invocation.solutionArgs?.length || invocation.solutionFiles?.length)
      return undefined;
    const screener = pool.idle.pop() ?? new Screener(machine, pool.screened);
    if (!this.#screeners.includes(screener)) this.#screeners.push(screener);
    const [screening] = await screener.screen([{ input }]);
    pool.idle.push(screener);
    if (screening?.status === 'clean') return screening.stdout;
    pool.screened.distrust ??= 'a run did not end cleanly';
    return undefined;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#screeners.map((screener) => screener.stop()));
  }
}
