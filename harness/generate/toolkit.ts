import { join } from 'node:path';
import { dataFilesOf } from '../compile/included.ts';
import type { Program } from '../compile/program.ts';
import { describeCrash } from '../judge/crash.ts';
import { limitVerdict } from '../judge/limit-verdict.ts';
import type { Machine } from '../judge/machine.ts';
import { compileProblemProgram, problemFault } from '../judge/problem-program.ts';
import { Referee } from '../judge/referee.ts';
import { InputError } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { type Execution, execute } from '../sandbox/execute.ts';
import { decodeText, sha256, shownPath } from '../system/files.ts';
import { findValidators } from './input-validators.ts';
import { compileModel } from './model-solution.ts';

const ROLES = ['generator', 'validator', 'reference', 'bruteForce'] as const;

type Role = (typeof ROLES)[number];
type Solver = 'reference' | 'bruteForce';

/** A problem's own programs, compiled. */
export class Toolkit {
  readonly machine: Machine;
  readonly problem: ProblemDefinition;
  readonly referee: Referee;
  readonly programs: Partial<Record<Role, Program>> = {};
  /** The input validators that are programs. Only a package can have several. */
  readonly validators: Program[] = [];
  readonly #answers = new Map<string, Promise<string>>();

  private constructor(machine: Machine, problem: ProblemDefinition, referee: Referee) {
    this.machine = machine;
    this.problem = problem;
    this.referee = referee;
  }

  static use<T>(machine: Machine, problem: ProblemDefinition, work: (toolkit: Toolkit) => Promise<T>): Promise<T> {
    return Referee.use(machine, problem, async (referee) => {
      const toolkit = new Toolkit(machine, problem, referee);
      try {
        await toolkit.#compileAll();
        return await work(toolkit);
      } finally {
        for (const program of new Set([...Object.values(toolkit.programs), ...toolkit.validators])) program.dispose();
      }
    });
  }

  async #compileAll(): Promise<void> {
    const { machine, problem, programs, validators } = this;
    for (const role of ROLES) {
      const path = problem.programs[role];
      if (!path) continue;
      const isModel = role === 'reference' && problem.package;
      programs[role] = await (isModel ? compileModel(machine, problem, path) : compileProblemProgram(machine, path));
    }
    if (programs.validator) validators.push(programs.validator);
    else {
      for (const path of (await findValidators(machine, problem)).usable) {
        validators.push(await compileProblemProgram(machine, path, problem.package));
        programs.validator ??= validators[0];
      }
    }
  }

  need(role: Role): Program {
    const program = this.programs[role];
    if (program) return program;
    throw new InputError(
      `${this.problem.id} has no ${role}.`,
      `Add ${shownPath(join(this.problem.folder, `${role}.ts`))}.`,
    );
  }

  /** Runs a solver once for each input. `subject` names the input in the message if it fails. */
  solve(role: Solver, input: string, subject: string): Promise<string> {
    const key = `${role} ${sha256(input)}`;
    const answer = this.#answers.get(key) ?? this.solveAfresh(role, input, subject);
    this.#answers.set(key, answer);
    return answer;
  }

  async solveAfresh(role: Solver, input: string, subject: string): Promise<string> {
    // There is no one answer to an interactive case: its interactor decides.
    if (this.problem.programs.interactor) return '';
    return this.output(this.need(role), { input, args: this.problem.solutionArgs }, subject);
  }

  run(program: Program, input: string | Buffer, args: string[] = []): Promise<Execution> {
    const { sandbox, signal } = this.machine;
    const job = { ...program.job(sandbox, TOOL_LIMITS), input, files: dataFilesOf(program.source), signal };
    job.command.args.push(...args);
    return this.machine.retryingOnce(() => this.machine.inSlot(() => execute(sandbox, job)));
  }

  /** What one of the problem's programs prints, in a fresh process. */
  async output(
    program: Program,
    { input, args = [] }: { input: string; args?: string[] },
    subject: string,
  ): Promise<string> {
    const run = await this.run(program, input, args);
    const overLimit = limitVerdict(run, TOOL_LIMITS)?.message;
    if (!overLimit && run.exitCode === 0) return decodeText(run.stdout);
    throw problemFault(
      program.source.name,
      `failed on ${subject}`,
      overLimit ? { message: overLimit } : describeCrash(program, run),
    );
  }

  /** The same programs, run under another machine's signal. */
  on(machine: Machine): Toolkit {
    const toolkit = new Toolkit(machine, this.problem, this.referee);
    Object.assign(toolkit.programs, this.programs);
    toolkit.validators.push(...this.validators);
    return toolkit;
  }
}
