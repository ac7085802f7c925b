import { compare } from '../check/compare.ts';
import { describeDifference } from '../check/difference.ts';
import { outputHints } from '../check/output-hints.ts';
import type { Program } from '../compile/program.ts';
import type { CaseSettings, ProblemDefinition } from '../model/problem.ts';
import { excerpt } from '../model/text.ts';
import { converse } from '../sandbox/converse.ts';
import { type Execution, execute, type Job } from '../sandbox/execute.ts';
import type { CaseData, Finding } from './assess.ts';
import { AuthoredChecker } from './authored-checker.ts';
import type { Machine } from './machine.ts';
import { compileProblemProgram, isAuthored } from './problem-program.ts';
import { ACCEPTED, ProtocolCall } from './protocol.ts';

export type Rules = Pick<
  ProblemDefinition,
  'limits' | 'comparison' | 'oneQueryPerLine' | 'programs' | 'package' | keyof CaseSettings
>;

/** A solution's run, and what is to be said of its output. */
export interface Play {
  run: Execution;
  rule(): Promise<Finding>;
  /** The ruling came first, and stands however the solution ended. */
  isSettled?: boolean;
  transcript?: Finding['transcript'];
}

/** Decides whether output is right: by comparing it, by asking a checker, or by talking through an interactor. */
export class Referee {
  readonly rules: Rules;
  readonly #machine: Machine;
  readonly #program: Program | undefined;
  readonly #checker: AuthoredChecker | undefined;

  private constructor(machine: Machine, rules: Rules, program?: Program) {
    this.rules = rules;
    this.#machine = machine;
    this.#program = program;
    this.#checker =
      program && !rules.programs.interactor && isAuthored(program) ? new AuthoredChecker(machine, program) : undefined;
  }

  static async use<T>(machine: Machine, rules: Rules, work: (referee: Referee) => Promise<T>): Promise<T> {
    const path = rules.programs.interactor ?? rules.programs.checker;
    const program = path ? await machine.inSlot(() => compileProblemProgram(machine, path, rules.package)) : undefined;
    const referee = new Referee(machine, rules, program);
    try {
      return await work(referee);
    } finally {
      await referee.#checker?.stop();
      program?.dispose();
    }
  }

  async play(job: Job, data: CaseData): Promise<Play> {
    if (this.#program && this.rules.programs.interactor) return this.#interact(this.#program, job, data);
    const run = await execute(this.#machine.sandbox, { ...job, input: data.input });
    return { run, rule: () => this.rule(data, run.stdout) };
  }

  async rule(data: CaseData, output: Buffer): Promise<Finding> {
    if (!this.#program) return this.#compare(data, output);
    const finding = await (this.#checker?.rule(data, output) ?? this.#callChecker(this.#program, data, output));
    return finding.verdict === 'AC' ? finding : { ...finding, stdout: excerpt(output) };
  }

  #withArgs(data: CaseData): CaseData {
    return { ...data, checkerArgs: data.checkerArgs ?? this.rules.checkerArgs };
  }

  #compare({ input, answer, comparison = this.rules.comparison }: CaseData, output: Buffer): Finding {
    const rejection = compare(answer, output, comparison);
    if (!rejection) return { verdict: 'AC' };
    const outputs = { expected: answer, actual: output, queries: this.rules.oneQueryPerLine ? input : undefined };
    const difference = describeDifference(outputs, rejection, comparison);
    const message = rejection.verdict === 'PE' ? 'Only the spacing is wrong.' : undefined;
    return { verdict: rejection.verdict, message, difference, hints: outputHints(difference) };
  }

  async #callChecker(checker: Program, data: CaseData, output: Buffer): Promise<Finding> {
    const call = new ProtocolCall(this.#machine, checker, 'checker', this.#withArgs(data));
    try {
      return call.ruling(await execute(this.#machine.sandbox, { ...call.job, input: output }));
    } finally {
      call.dispose();
    }
  }

  async #interact(interactor: Program, solution: Job, data: CaseData): Promise<Play> {
    const call = new ProtocolCall(this.#machine, interactor, 'interactor', this.#withArgs(data));
    try {
      const talk = await converse(
        this.#machine.sandbox,
        { solution, interactor: call.job },
        ({ exitCode }) => exitCode !== ACCEPTED,
      );
      const ruling = call.ruling(talk.interactor);
      const isSettled = talk.endedFirst === 'interactor' && ruling.verdict !== 'AC';
      return { run: talk.solution, rule: async () => ruling, isSettled, transcript: talk.transcript };
    } finally {
      call.dispose();
    }
  }
}
