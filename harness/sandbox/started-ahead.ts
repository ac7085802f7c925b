// While nothing runs, processes are started for a next program like the last one. Each stops before it would load the
// program, and is used only for a job with the very same command and limits, so it is as fresh as any other.

import { basename } from 'node:path';
import { quietly } from '../system/quietly.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import type { Finished, Job } from './sandbox.ts';

const MOST_SPARES = 16;
const QUIET_MS = 100;
/** What clears out old temporary files must not take a waiting process's folder. */
const RENEWAL_MS = 3_600_000;

export type LateInput = Promise<Uint8Array | string>;

/** With `input`, the job is started now, and goes on when that comes. */
type Start = (job: Job, input?: LateInput) => Promise<Finished>;

interface Spare {
  stopper: AbortController;
  give(input: Uint8Array | string): void;
  finished: Promise<Finished>;
}

const keyOf = ({ command, limits }: Job): string => JSON.stringify([command, limits]);

export class StartedAhead {
  readonly #start: Start;
  readonly #spares = new Map<Spare, string>();
  #last: { job: Job; key: string; count: number } | undefined;
  /** Where the next program will lie. */
  #folder: string | undefined;
  /** As many as one program has had runs. */
  #wanted = 0;
  #running = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(start: Start) {
    this.#start = start;
  }

  /** The caller removes it. */
  takeFolder(): string | undefined {
    const folder = this.#folder;
    this.#folder = undefined;
    return folder;
  }

  async run(job: Job): Promise<Finished> {
    const { command, limits, waiting, files = [] } = job;
    const key = waiting && files.length === 0 ? keyOf(job) : undefined;
    if (key) {
      const count = this.#last?.key === key ? this.#last.count + 1 : 1;
      this.#last = { job: { command, limits, waiting }, key, count };
      this.#wanted = Math.min(Math.max(this.#wanted, count), MOST_SPARES);
    }
    const [spare] = [...this.#spares].find(([, itsKey]) => itsKey === key) ?? [];
    this.#running++;
    try {
      return await (spare ? this.#use(spare, job) : this.#start(job));
    } finally {
      this.#running--;
      if (!this.#folder) this.#renewIn(QUIET_MS);
    }
  }

  async close(): Promise<void> {
    this.#last = undefined;
    await this.#discard();
  }

  #use(spare: Spare, { input = '', signal }: Job): Promise<Finished> {
    const stop = (): void => spare.stopper.abort();
    this.#spares.delete(spare);
    signal?.addEventListener('abort', stop);
    spare.give(input);
    return spare.finished.finally(() => signal?.removeEventListener('abort', stop));
  }

  #renewIn(ms: number): void {
    clearTimeout(this.#timer);
    // With no room for a folder, say, programs start as they otherwise would.
    const whenQuiet = (): unknown => (this.#running > 0 ? this.#renewIn(QUIET_MS) : quietly(() => this.#renew()));
    this.#timer = setTimeout(whenQuiet, ms).unref();
  }

  #discard(): Promise<unknown> {
    const [spares, folder] = [[...this.#spares.keys()], this.takeFolder()];
    this.#spares.clear();
    if (folder) removeTemporaryFolder(folder);
    for (const { stopper } of spares) stopper.abort();
    return Promise.allSettled(spares.map(({ finished }) => finished));
  }

  #renew(): void {
    void this.#discard();
    const last = this.#last?.job;
    if (!last?.waiting) return;
    this.#folder = makeTemporaryFolder();
    const job: Job = JSON.parse(JSON.stringify(last).replaceAll(basename(last.waiting.folder), basename(this.#folder)));
    const args = [...last.waiting.args, ...job.command.args];
    const command = { ...job.command, args, readable: [...job.command.readable, ...last.waiting.readable] };
    for (let left = this.#wanted; left > 0; left--) {
      let give: Spare['give'] = () => {};
      const [stopper, input] = [new AbortController(), new Promise<Uint8Array | string>((resolve) => (give = resolve))];
      const spare = { stopper, give, finished: this.#start({ ...job, command, signal: stopper.signal }, input) };
      const forget = (): boolean => this.#spares.delete(spare);
      this.#spares.set(spare, keyOf(job));
      spare.finished.then(forget, forget);
    }
    this.#renewIn(RENEWAL_MS);
  }
}
