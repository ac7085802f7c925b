import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';
import { InputError } from '../model/errors.ts';
import type { Origin, SandboxRecord } from '../model/result.ts';
import { openSandbox, type SandboxOptions } from '../sandbox/open-sandbox.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';

export interface MachineOptions extends SandboxOptions {
  /** How many programs run at once; by default, one for each core. */
  jobs?: number;

  signal?: AbortSignal;
}

/** The sandbox and the cores, shared by everything that one command runs. */
export class Machine {
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly signal: AbortSignal | undefined;
  readonly #slots: Semaphore;

  constructor(sandbox: Sandbox, { jobs = availableParallelism(), signal }: MachineOptions) {
    this.sandbox = sandbox;
    this.jobs = jobs;
    this.signal = signal;
    this.#slots = new Semaphore(jobs);
    // Every running program listens to it.
    if (signal) setMaxListeners(0, signal);
  }

  get record(): SandboxRecord {
    const { name, confined, protections } = this.sandbox;
    return { name, confined, protections };
  }

  get origin(): Origin {
    return { sandbox: this.record, runtime: `node ${process.versions.node}` };
  }

  /** How many jobs share each core. */
  get crowding(): number {
    return Math.max(1, this.jobs / availableParallelism());
  }

  inSlot<T>(task: () => Promise<T>): Promise<T> {
    return this.#slots.runExclusive(task);
  }

  /** A failure of the judge may be a passing one, such as a fork that found no memory. */
  retryingOnce<T>(task: () => Promise<T>): Promise<T> {
    return task().catch((error: unknown) => {
      if (error instanceof InputError || this.signal?.aborted) throw error;
      return task();
    });
  }

  /** Goes to the head of the queue, and waits until nothing else is running. */
  alone<T>(task: () => Promise<T>): Promise<T> {
    return this.#slots.runExclusive(task, this.jobs, 1);
  }
}

export async function openMachine(options: MachineOptions = {}): Promise<Machine> {
  return new Machine(await openSandbox(options), options);
}

/** For judging other people's code, where a notice is not enough. */
export function requireConfinement({ sandbox }: Machine, isWaived: boolean | undefined): void {
  if (sandbox.confined || isWaived) return;
  throw new InputError(
    `Nobody was judged, because submissions could reach your files and the answers: ${sandbox.shortfall}.`,
    'See "tiltyard doctor". If you trust every submission, add --unconfined.',
  );
}
