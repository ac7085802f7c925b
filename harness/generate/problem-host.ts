import type { Program } from '../compile/program.ts';
import { ScriptProgram } from '../compile/script-program.ts';
import { describeCrash } from '../judge/crash.ts';
import { isAuthored, problemFault } from '../judge/problem-program.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { HostReply, HostRequest, HostTask, Recording } from '../runtime/problem-host.ts';
import { nodeJob } from '../sandbox/node-job.ts';
import { Service, ServiceEnded } from '../sandbox/service.ts';
import { packageFile } from '../system/installation.ts';
import { complaintInEveryGroup } from './input-validators.ts';
import type { Toolkit } from './toolkit.ts';

/** The harness's side of the process that calls a problem's generator and validator. Questions may overlap. */
export class ProblemHost {
  readonly #toolkit: Toolkit;
  #service: Service<HostRequest, HostReply> | undefined;
  #lastReply: Promise<unknown> = Promise.resolve();

  constructor(toolkit: Toolkit) {
    this.#toolkit = toolkit;
  }

  static async use<T>(toolkit: Toolkit, work: (host: ProblemHost) => Promise<T>): Promise<T> {
    const host = new ProblemHost(toolkit);
    return work(host).finally(() => host.stop());
  }

  async list(): Promise<{ names: string[]; hasRandom: boolean }> {
    const { generator } = this.#toolkit.programs;
    // One in another language serves only stress tests. A script with no default export is a slip, and is told so.
    const reply = generator instanceof ScriptProgram ? await this.#ask({ task: 'list' }, 'loading') : {};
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

  /** Nothing if the generator cannot work with these choices. */
  async replay(choices: number[]): Promise<Recording | undefined> {
    const reply = await this.#exchange({ task: 'replay', choices }, this.#toolkit.need('generator'), 'edited choices');
    return reply.crash === undefined ? (reply as Recording) : undefined;
  }

  /** What is wrong with an input, if the problem has a validator and it finds something. */
  async complaintAbout(input: string, subject: string): Promise<string | undefined> {
    const { validator } = this.#toolkit.programs;
    if (!validator) return undefined;
    if (isAuthored(validator)) return (await this.#ask({ task: 'validate', input }, subject)).complaint;
    return complaintInEveryGroup(this.#toolkit, input);
  }

  /** For an input that the generator made, where a complaint is the problem's fault. */
  async requireValid(input: string, subject: string): Promise<void> {
    const message = await this.complaintAbout(input, subject);
    if (!message) return;
    throw problemFault(this.#toolkit.need('generator').source.name, `made an invalid input for ${subject}`, {
      message,
    });
  }

  async stop(): Promise<void> {
    await this.#service?.stop();
  }

  #start(): Service<HostRequest, HostReply> {
    const { sandbox, signal } = this.#toolkit.machine;
    const scripts = Object.values(this.#toolkit.programs)
      .filter((program) => program instanceof ScriptProgram)
      .map(({ file }) => file);
    return new Service(sandbox, {
      ...nodeJob(sandbox, packageFile('dist', 'runtime', 'problem-host.cjs'), TOOL_LIMITS, scripts),
      signal,
    });
  }

  async #ask(task: HostTask, subject: string): Promise<HostReply> {
    const program = this.#toolkit.need(task.task === 'validate' ? 'validator' : 'generator');
    const reply = await this.#exchange(task, program, subject);
    if (reply.crash === undefined) return reply;
    throw problemFault(program.source.name, `failed on ${subject}`, describeCrash(program, { stderr: reply.crash }));
  }

  #exchange(task: HostTask, program: Program, subject: string): Promise<HostReply> {
    this.#service ??= this.#start();
    const service = this.#service;
    service.send({ ...task, script: (program as ScriptProgram).file });
    const reply = this.#lastReply.then(() => service.receive(TOOL_LIMITS.timeMs));
    this.#lastReply = reply;
    return reply.catch((error: unknown) => {
      if (!(error instanceof ServiceEnded)) throw error;
      throw problemFault(program.source.name, `failed on ${subject}`, { message: `it ${error.message}.` });
    });
  }
}
