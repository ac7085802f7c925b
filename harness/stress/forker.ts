// The fast path for a problem's own compiled programs: one start, and a fork for each input. Never for a solution,
// since a process that may fork is not held to a solution's limits. sandbox/fork-host/ is the other end.

import type { Program } from '../compile/program.ts';
import { workingFilesOf } from '../compile/source.ts';
import type { Machine } from '../judge/machine.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { ScreenInput } from '../runtime/screen-host.ts';
import { buildC } from '../sandbox/build-c.ts';
import { nothingIfEnded, Service } from '../sandbox/service.ts';

/** The host has the same limit on input, and ends a run after 2 s. */
const MOST_INPUT_BYTES = 65_536;
const SILENCE_MS = 4000;

let host: Promise<string | undefined> | undefined;

export function isForkable(program: Program): boolean {
  return workingFilesOf(program.source).length === 0 && (program.takesPreload?.() ?? false);
}

/** One job's long-lived process for one program. */
export class Forker {
  readonly #machine: Machine;
  readonly #program: Program;
  #service: Service<string, { stdout?: string }> | undefined;

  constructor(machine: Machine, program: Program) {
    this.#machine = machine;
    this.#program = program;
  }

  /** What it printed in each trial, but for those with a large input. Nothing at all once a run has failed. */
  async run(trials: ScreenInput[]): Promise<(Buffer | undefined)[] | undefined> {
    const service = this.#service ?? (await this.#prepare());
    if (!service) return undefined;
    let hasFailed = false;
    const outputOf = async ({ input, seed }: ScreenInput): Promise<Buffer | undefined> => {
      const bytes = Buffer.from(input);
      if (bytes.length > MOST_INPUT_BYTES) return undefined;
      const request = `${seed ?? ''}:${bytes.toString('hex')}`;
      const reply = await service.ask(request, SILENCE_MS * this.#machine.crowding).catch(nothingIfEnded);
      if (typeof reply?.stdout === 'string') return Buffer.from(reply.stdout, 'hex');
      hasFailed = true;
      await service.stop();
      return undefined;
    };
    const outputs = await Promise.all(trials.map(outputOf));
    return hasFailed ? undefined : outputs;
  }

  async stop(): Promise<void> {
    await this.#service?.stop();
  }

  async #prepare(): Promise<Service<string, { stdout?: string }> | undefined> {
    const { sandbox, signal } = this.#machine;
    if (sandbox.name !== 'native') return undefined;
    host ??= buildC('fork-host').catch(() => undefined);
    const library = await host;
    // The loader splits its list at these.
    if (!library || /[ :]/.test(library)) return undefined;
    const { command, limits } = this.#program.job(sandbox, TOOL_LIMITS);
    const [env, readable] = [{ ...command.env, LD_PRELOAD: library }, [...command.readable, library]];
    this.#service = new Service(sandbox, {
      command: { ...command, args: [''], env, readable, mayFork: true },
      limits,
      signal,
    });
    return this.#service;
  }
}
