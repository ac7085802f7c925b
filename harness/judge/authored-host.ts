import type { Program } from '../compile/program.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { HostReply, HostRequest, HostTask } from '../runtime/problem-host.ts';
import { nodeJob } from '../sandbox/node-job.ts';
import { Service } from '../sandbox/service.ts';
import { packageFile } from '../system/installation.ts';
import type { Machine } from './machine.ts';

/** The process that calls modules written against tiltyard/authoring. */
export class AuthoredHost {
  readonly #service: Service<HostRequest, HostReply>;

  constructor({ sandbox, signal }: Machine, programs: Program[]) {
    const host = packageFile('dist', 'runtime', 'problem-host.cjs');
    const scripts = programs.flatMap(({ script }) => script?.readable ?? []);
    this.#service = new Service(sandbox, { ...nodeJob(sandbox, host, TOOL_LIMITS, scripts), signal });
  }

  ask(program: Program, task: HostTask): Promise<HostReply> {
    return this.#service.ask({ ...task, script: program.script?.file ?? '' }, TOOL_LIMITS.timeMs);
  }

  stop(): Promise<void> {
    return this.#service.stop();
  }
}
