import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';
import type { PackageStore } from '../compile/languages/node/packages/store.ts';
import type { Program } from '../compile/program.ts';
import { InputError } from '../model/errors.ts';
import type { Origin, SandboxRecord } from '../model/result.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';

/** A core is lent in parts, so that more jobs than cores can share it. */
const PARTS = 64;
const CORES = availableParallelism();
/** For the whole process: a run is not alone while another harness has one going. */
const allCores = new Semaphore(CORES * PARTS);

/** Stops waiting when the signal aborts. The promise goes on, and `onAbandoned` gets its value. */
export function unlessAborted<T>(
  promise: Promise<T>,
  signal: AbortSignal,
  onAbandoned?: (value: T) => void,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const abandon = (): void => {
      reject(signal.reason);
      promise.then(onAbandoned).catch(() => {});
    };
    if (signal.aborted) return abandon();
    signal.addEventListener('abort', abandon);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abandon));
  });
}

/** What the calls to one harness share. */
export interface Resources {
  sandbox: Sandbox;
  jobs: number;
  slots: Semaphore;
  /** Problems' own programs, compiled, by digest. */
  programs: Map<string, Promise<Program>>;
  packages: PackageStore;
  /** Aborts when the harness closes. */
  closing: AbortSignal;
}

/** One call's hold on the sandbox and the cores. */
export class Machine {
  readonly resources: Resources;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly signal: AbortSignal;
  readonly #isSolitary: boolean;

  /** A solitary one runs everything alone. */
  constructor(resources: Resources, signal: AbortSignal, isSolitary = false) {
    this.resources = resources;
    this.sandbox = resources.sandbox;
    this.jobs = isSolitary ? 1 : resources.jobs;
    this.signal = signal;
    this.#isSolitary = isSolitary;
    // Every running program listens to it.
    setMaxListeners(0, signal);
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
    return Math.max(1, this.jobs / CORES);
  }

  inSlot<T>(task: () => Promise<T>): Promise<T> {
    if (this.#isSolitary) return this.alone(task);
    const parts = Math.max(1, Math.floor(PARTS / this.crowding));
    return this.#holding(this.resources.slots.acquire(), () => this.#holding(allCores.acquire(parts), task));
  }

  /** Goes to the head of the queue, and waits until nothing else is running. */
  alone<T>(task: () => Promise<T>): Promise<T> {
    return this.#holding(allCores.acquire(CORES * PARTS, 1), task);
  }

  /** A failure of the judge may be a passing one, such as a fork that found no memory. */
  retryingOnce<T>(task: () => Promise<T>): Promise<T> {
    return task().catch((error: unknown) => {
      if (error instanceof InputError || this.signal.aborted) throw error;
      return task();
    });
  }

  async #holding<T>(acquiring: Promise<[number, () => void]>, task: () => Promise<T>): Promise<T> {
    const [, release] = await unlessAborted(acquiring, this.signal, ([, unwanted]) => unwanted());
    try {
      return await task();
    } finally {
      release();
    }
  }
}

/** For judging other people's code, where a notice is not enough. */
export function requireConfinement({ sandbox }: { sandbox: Sandbox }, isWaived: boolean | undefined): void {
  if (sandbox.confined || isWaived) return;
  throw new InputError(
    `Nobody was judged, because submissions could reach your files and the answers: ${sandbox.shortfall}.`,
    'See "tiltyard doctor". If you trust every submission, add --unconfined.',
  );
}
