import type { StressWorker } from '../worker.ts';

/** A long-lived process for each job, started when that job first needs it. */
export class PerWorker<Host extends { stop(): Promise<void> }> {
  readonly #hosts = new Map<StressWorker, Host>();
  readonly #start: () => Host;

  constructor(start: () => Host) {
    this.#start = start;
  }

  of(worker: StressWorker): Host {
    const host = this.#hosts.get(worker) ?? this.#start();
    this.#hosts.set(worker, host);
    return host;
  }

  stop(): Promise<unknown> {
    return Promise.all(Array.from(this.#hosts.values(), (host) => host.stop()));
  }
}
