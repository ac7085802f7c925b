import { describeCrash, type Program } from '../compile/program.ts';
import { AuthoredHost } from '../judge/authored-host.ts';
import { isAuthored, problemFault } from '../judge/problem-program.ts';
import { calledName } from '../model/kind.ts';
import { callComplaint } from '../problem/call-cases.ts';
import type { HostReply, HostTask, Recording } from '../runtime/problem-host.ts';
import { ServiceEnded } from '../sandbox/service.ts';
import type { CompiledProblem } from './compiled-problem.ts';
import { complaintOfPrograms, type Given } from './input-validators.ts';

const BIGINT_HINT =
  'Past 2 ** 53, int() gives a bigint, as a number would be rounded. Use bigint() and write constants as 1n.';

/** Asks a problem's generator for inputs, and its validator about them. */
export class ProblemHost {
  readonly #compiled: CompiledProblem;
  #host: AuthoredHost | undefined;

  constructor(compiled: CompiledProblem) {
    this.#compiled = compiled;
  }

  static async use<T>(compiled: CompiledProblem, work: (host: ProblemHost) => Promise<T>): Promise<T> {
    const host = new ProblemHost(compiled);
    return work(host).finally(() => host.stop());
  }

  async list(): Promise<{ names: string[]; hasRandom: boolean }> {
    const { generator } = this.#compiled.programs;
    // One in another language serves only stress tests. A script with no default export is a slip, and is told so.
    const reply = generator?.script ? await this.#ask({ task: 'list' }, 'loading') : {};
    return { names: reply.names ?? [], hasRandom: reply.hasRandom ?? false };
  }

  async makeCase(name: string, seed: number): Promise<string> {
    return (await this.#ask({ task: 'case', name, seed }, `${name} (seed ${seed})`)).input ?? '';
  }

  async makeRandom(seed: number, size: number): Promise<string> {
    return (await this.#ask({ task: 'random', seed, size }, `seed ${seed}`)).input ?? '';
  }

  async record(seed: number, size: number): Promise<Recording> {
    return (await this.#ask({ task: 'record', seed, size }, `seed ${seed}`)) as Recording;
  }

  async replay(choices: number[], seed?: number): Promise<Recording | undefined> {
    const reply = await this.#exchange(
      { task: 'replay', choices, seed },
      this.#compiled.need('generator'),
      'edited choices',
    );
    return reply.crash === undefined ? (reply as Recording) : undefined;
  }

  /**
   * What is wrong with an input, if it is not a call where it should be, or the validator finds something.
   * A tracked one counts towards `boundsSoFar`.
   */
  async complaintAbout(
    input: string,
    subject: string,
    given: Given = { ...this.#compiled.problem.caseDefaults, group: this.#compiled.problem.request.group },
    isTracked = false,
  ): Promise<string | undefined> {
    const { validator } = this.#compiled.programs;
    const call = calledName(this.#compiled.problem.kind);
    const malformed = call && callComplaint(input, call);
    if (malformed || !validator) return malformed;
    // It sees only the input.
    if (isAuthored(validator) && given.lacksInput) return undefined;
    if (isAuthored(validator))
      return (await this.#ask({ task: 'validate', input, group: given.group, isTracked }, subject)).complaint;
    return complaintOfPrograms(this.#compiled, input, given);
  }

  /** Only a validator with a default export shows its bounds. */
  async boundsSoFar(): Promise<Pick<HostReply, 'missed' | 'heedsGroup'>> {
    const { validator } = this.#compiled.programs;
    return validator && isAuthored(validator) ? this.#ask({ task: 'bounds' }, 'the cases') : {};
  }

  /** For an input that the generator made, where a complaint is the problem's fault. */
  async requireValid(
    input: string,
    subject: string,
    maker = this.#compiled.need('generator').source.name,
    group?: string,
  ): Promise<string> {
    const message = await this.complaintAbout(input, subject, { ...this.#compiled.problem, group });
    if (!message) return input;
    throw problemFault(maker, `made an invalid input for ${subject}`, { message });
  }

  async stop(): Promise<void> {
    await this.#host?.stop();
  }

  async #ask(task: HostTask, subject: string): Promise<HostReply> {
    const program = this.#compiled.need(task.task === 'validate' || task.task === 'bounds' ? 'validator' : 'generator');
    const reply = await this.#exchange(task, program, subject);
    if (reply.crash === undefined) return reply;
    const crash = describeCrash(program, { stderr: reply.crash });
    if (/BigInt/.test(crash.message)) crash.message += `. ${BIGINT_HINT}`;
    throw problemFault(program.source.name, `failed on ${subject}`, crash);
  }

  #exchange(task: HostTask, program: Program, subject: string): Promise<HostReply> {
    this.#host ??= new AuthoredHost(this.#compiled.machine, Object.values(this.#compiled.programs));
    return this.#host.ask(program, task).catch((error: unknown) => {
      if (!(error instanceof ServiceEnded)) throw error;
      throw problemFault(program.source.name, `failed on ${subject}`, { message: `it ${error.message}.` });
    });
  }
}
