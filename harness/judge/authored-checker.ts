import { Mutex } from 'async-mutex';
import type { ScriptProgram } from '../compile/script-program.ts';
import { JudgeError } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { clip } from '../model/text.ts';
import type { HostReply, HostRequest } from '../runtime/problem-host.ts';
import { nodeJob } from '../sandbox/node-job.ts';
import { Service, ServiceEnded } from '../sandbox/service.ts';
import { packageFile } from '../system/installation.ts';
import type { CaseData, Finding } from './assess.ts';
import { describeCrash } from './crash.ts';
import type { Machine } from './machine.ts';

/** A TypeScript checker, kept running between cases: a process for each would double the time of judging. */
export class AuthoredChecker {
  readonly #machine: Machine;
  readonly #program: ScriptProgram;
  readonly #turns = new Mutex();
  #service: Service<HostRequest, HostReply> | undefined;

  constructor(machine: Machine, program: ScriptProgram) {
    this.#machine = machine;
    this.#program = program;
  }

  async rule({ input, answer }: CaseData, output: Buffer): Promise<Finding> {
    const texts = { input: input.toString(), answer: answer.toString(), output: output.toString() };
    const { complaint, crash } = await this.#turns.runExclusive(() =>
      this.#ask({ task: 'check', script: this.#program.file, texts }),
    );
    if (crash === undefined)
      return complaint === undefined ? { verdict: 'AC' } : { verdict: 'WA', message: clip(complaint, 1000) };
    const { message, location } = describeCrash(this.#program, { stderr: crash });
    throw new JudgeError(
      `The checker failed at ${location?.file ?? this.#program.source.name}:${location?.line ?? 1}: ${message}`,
    );
  }

  async stop(): Promise<void> {
    await this.#service?.stop();
  }

  async #ask(request: HostRequest): Promise<HostReply> {
    const { sandbox, signal } = this.#machine;
    const host = packageFile('dist', 'runtime', 'problem-host.cjs');
    this.#service ??= new Service(sandbox, { ...nodeJob(sandbox, host, TOOL_LIMITS, [request.script]), signal });
    this.#service.send(request);
    return this.#service.receive(TOOL_LIMITS.timeMs).catch((error: unknown) => {
      this.#service = undefined;
      throw error instanceof ServiceEnded
        ? new JudgeError(`The checker ${this.#program.source.name} ${error.message}.`)
        : error;
    });
  }
}
