import { join } from 'node:path';
import { compile, Program } from '../compile/program.ts';
import { readTrustedProgram } from '../compile/read-solution.ts';
import { describeCrash } from '../judge/crash.ts';
import { limitVerdict } from '../judge/limit-verdict.ts';
import type { Machine } from '../judge/machine.ts';
import { InputError } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { ProblemDefinition, ProblemPrograms } from '../model/problem.ts';
import type { Diagnostic } from '../model/result.ts';
import { execute } from '../sandbox/execute.ts';
import { nodeJob } from '../sandbox/node-job.ts';
import { decodeText, sha256, shownPath } from '../system/files.ts';

export type Role = keyof ProblemPrograms;
type Solver = 'reference' | 'bruteForce';

/** A failure of one of the problem's own programs. */
export function problemFault(file: string, what: string, { message, location }: Diagnostic): InputError {
  const where = location ? `${location.file}:${location.line}` : shownPath(file);
  return new InputError(
    `${where} ${what}: ${message}`,
    `Fix ${shownPath(file)}. This is the problem's fault, not a solution's.`,
  );
}

/** A problem's own programs, compiled. */
export class Toolkit {
  readonly machine: Machine;
  readonly problem: ProblemDefinition;
  readonly programs: Partial<Record<Role, Program>> = {};
  readonly #answers = new Map<string, Promise<string>>();

  private constructor(machine: Machine, problem: ProblemDefinition) {
    this.machine = machine;
    this.problem = problem;
  }

  static async use<T>(
    machine: Machine,
    problem: ProblemDefinition,
    work: (toolkit: Toolkit) => Promise<T>,
  ): Promise<T> {
    const toolkit = new Toolkit(machine, problem);
    try {
      for (const [role, file] of Object.entries(problem.programs) as [Role, string | undefined][]) {
        if (!file) continue;
        const program = await compile(machine.sandbox, readTrustedProgram(file), { signal: machine.signal });
        if (!(program instanceof Program)) throw problemFault(file, 'does not compile', program[0] as Diagnostic);
        toolkit.programs[role] = program;
      }
      return await work(toolkit);
    } finally {
      for (const program of Object.values(toolkit.programs)) program.dispose();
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

  solveAfresh(role: Solver, input: string, subject: string): Promise<string> {
    return this.output(this.need(role), { input }, subject);
  }

  /** What one of the problem's programs prints, in a fresh process. */
  async output(
    program: Program,
    { input, args = [] }: { input: string; args?: string[] },
    subject: string,
  ): Promise<string> {
    const { sandbox, signal } = this.machine;
    const job = { ...nodeJob(sandbox, program.file, TOOL_LIMITS), input, signal };
    job.command.args.push(...args);
    const run = await this.machine.retryingOnce(() => this.machine.inSlot(() => execute(sandbox, job)));
    const overLimit = limitVerdict(run, TOOL_LIMITS, Number.POSITIVE_INFINITY)?.message;
    if (!overLimit && run.exitCode === 0) return decodeText(run.stdout);
    throw problemFault(
      program.source.name,
      `failed on ${subject}`,
      overLimit ? { message: overLimit } : describeCrash(program, run),
    );
  }

  /** The same programs, run under another machine's signal. */
  on(machine: Machine): Toolkit {
    const toolkit = new Toolkit(machine, this.problem);
    Object.assign(toolkit.programs, this.programs);
    return toolkit;
  }
}
