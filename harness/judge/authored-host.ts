import type { Program } from '../compile/program.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { HostReply, HostRequest, HostTask } from '../runtime/problem-host.ts';
import { nodeJob } from '../sandbox/node-job.ts';
import { Service } from '../sandbox/service.ts';
import { packageFile } from '../system/installation.ts';
import type { Machine } from './machine.ts';

/** The process that calls modules written against tiltyard/authoring. It starts when first asked, and after a crash. */
export class AuthoredHost {
  readonly #machine: Machine;
  readonly #programs: Program[];
  #service: Service<HostRequest, HostReply> | undefined;
  #lastReply: Promise<unknown> = Promise.resolve();

  constructor(machine: Machine, programs: Program[]) {
    this.#machine = machine;
    this.#programs = programs;
  }

  /** Questions may overlap. If the process ends, all that are open reject with `ServiceEnded`. */
  ask(program: Program, task: HostTask): Promise<HostReply> {
    const { sandbox, signal } = this.#machine;
    const scripts = this.#programs.flatMap(({ script }) => script?.readable ?? []);
    this.#service ??= new Service(sandbox, {
      ...nodeJob(sandbox, packageFile('dist', 'runtime', 'problem-host.cjs'), TOOL_LIMITS, scripts),
      signal,
    });
    const service = this.#service;
    service.send({ ...task, script: program.script?.file ?? '' });
    const reply = this.#lastReply.then(() => service.receive(TOOL_LIMITS.timeMs));
    this.#lastReply = reply.catch(() => {
      if (this.#service === service) this.#service = undefined;
    });
    return reply;
  }

  async stop(): Promise<void> {
    await this.#service?.stop();
  }
}
