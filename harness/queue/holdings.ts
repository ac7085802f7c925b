import { disposeCompiled, type Resources, withOwnCompiled } from '../judge/resources.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';

const IDLE_MS = 5 * 60_000;

/** A worker's side of one run's snapshots: the files that it has fetched, by hash, and what it has compiled. */
export interface Holding {
  folder: string;
  files: Map<string, Promise<string>>;
  resources: Resources;
}

interface Held extends Holding {
  users: number;
  timer?: NodeJS.Timeout;
}

/** Nobody tells a worker that a run has ended, so it lets go of one that has sent nothing for a while. */
export class RunHoldings {
  readonly #shared: Resources;
  readonly #idleMs: number;
  readonly #byRun = new Map<string, Held>();

  constructor(shared: Resources, idleMs = IDLE_MS) {
    this.#shared = shared;
    this.#idleMs = idleMs;
  }

  async use<T>(run: string, work: (holding: Holding) => Promise<T>): Promise<T> {
    const held: Held = this.#byRun.get(run) ?? {
      folder: makeTemporaryFolder(),
      files: new Map(),
      resources: withOwnCompiled(this.#shared, this.#shared.closing),
      users: 0,
    };
    this.#byRun.set(run, held);
    clearTimeout(held.timer);
    held.users++;
    try {
      return await work(held);
    } finally {
      if (--held.users === 0) held.timer = setTimeout(() => this.#release(run, held), this.#idleMs).unref();
    }
  }

  async #release(run: string, { folder, resources }: Held): Promise<void> {
    this.#byRun.delete(run);
    removeTemporaryFolder(folder);
    await disposeCompiled(resources);
  }
}
