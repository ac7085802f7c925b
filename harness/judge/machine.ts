import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { InputError } from '../model/errors.ts';
import { phrase, theOption } from '../model/phrase.ts';
import type { Origin, SandboxRecord } from '../model/result.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { type Claimant, FairQueue } from './fair-queue.ts';
import type { Resources } from './resources.ts';

/** A core is lent in parts, so that more jobs than cores can share it. */
const PARTS = 64;
const CORES = availableParallelism();
/** For the whole process: another harness's programs are neighbours too. */
const allCores = new FairQueue(CORES * PARTS);
/**
 * Two of the system's cores may be the threads of one real core, where each slows the other. With this many held, no
 * more programs run than there are real cores, and the system gives each its own.
 */
const CORES_FOR_QUIET = Math.floor(CORES / 2) + 1;

/** Stops waiting when the signal aborts. The promise goes on. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abandon = (): void => reject(signal.reason);
    if (signal.aborted) abandon();
    signal.addEventListener('abort', abandon);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abandon));
  });
}

/** One call's or one submission's hold on the sandbox and the cores. */
export class Machine {
  readonly resources: Resources;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly signal: AbortSignal;
  readonly claimant: Claimant;
  readonly #isSolitary: boolean;

  /** With no claimant, it is an owner by itself. A solitary one runs everything alone. */
  constructor(
    resources: Resources,
    signal: AbortSignal,
    { claimant, isSolitary = false }: { claimant?: Claimant; isSolitary?: boolean } = {},
  ) {
    this.resources = resources;
    this.sandbox = resources.sandbox;
    this.jobs = isSolitary ? 1 : resources.jobs;
    this.signal = signal;
    this.claimant = claimant ?? { owner: this, priority: 'normal' };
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
    return this.#holding(parts, task);
  }

  /** Runs it with a real core to itself. Where jobs outnumber cores, only an empty machine can promise that. */
  alone<T>(task: () => Promise<T>): Promise<T> {
    const cores = this.resources.jobs > CORES ? CORES : CORES_FOR_QUIET;
    return this.#holding(cores * PARTS, task);
  }

  /** A failure of the judge may be a passing one, such as a fork that found no memory. */
  retryingOnce<T>(task: () => Promise<T>): Promise<T> {
    return task().catch((error: unknown) => {
      if (error instanceof InputError || this.signal.aborted) throw error;
      return task();
    });
  }

  #holding<T>(parts: number, task: () => Promise<T>): Promise<T> {
    const { claimant, signal } = this;
    return this.resources.slots.add(claimant, signal, () => allCores.add(claimant, signal, task, parts).result).result;
  }
}

/** For judging other people's code, where a notice is not enough. */
export function requireConfinement({ sandbox }: { sandbox: Sandbox }, isWaived: boolean | undefined): void {
  if (sandbox.confined || isWaived) return;
  throw new InputError(
    'unsafe',
    `Nobody was judged, because submissions could reach your files and the answers: ${sandbox.shortfall}.`,
    phrase`See "tiltyard doctor". If you trust every submission, add ${theOption('unconfined')}.`,
  );
}
