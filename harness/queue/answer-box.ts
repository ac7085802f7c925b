import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { JudgeError } from '../model/errors.ts';
import { VERSION } from '../system/installation.ts';
import { type Answer, KEYS, type Order, PREFIX, queueName } from './messages.ts';

const POLL_MS = 100;
const POLLS_PER_AUDIT = 20;

export interface WaitOptions {
  /** How long to go on while no worker is alive. */
  patienceSeconds: number;
  signal?: AbortSignal;
  onNotice?: (text: string) => void;
}

/** Queues one run's jobs and waits for their answers. They stay in Redis, where a restarted run finds them. */
export class AnswerBox {
  readonly #redis: Redis;
  readonly #queue: Queue<Order>;
  readonly #run: string;
  readonly #shown: string;
  readonly #options: WaitOptions;
  readonly #awaited = new Map<string, { resolve(answer: Answer): void; reject(error: unknown): void }>();
  #isPolling = false;
  #lastSawWorker = performance.now();
  #hasWarned = false;

  constructor(redis: Redis, run: string, shownAddress: string, options: WaitOptions) {
    this.#redis = redis;
    this.#run = run;
    this.#shown = shownAddress;
    this.#options = options;
    this.#queue = new Queue<Order>(queueName(), {
      connection: redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 1 } },
    });
    this.#queue.on('error', () => {});
  }

  async discard(jobId: string): Promise<void> {
    await this.#redis.hdel(KEYS.answers(this.#run), jobId);
  }

  async empty(): Promise<void> {
    await this.#redis.del(KEYS.answers(this.#run), this.#queue.toKey('events'));
  }

  async ask(jobId: string, order: Order): Promise<Answer> {
    const isAnswered = await this.#redis.hexists(KEYS.answers(this.#run), jobId);
    if (!isAnswered) await this.#queue.add('judge', order, { jobId, removeOnComplete: true, removeOnFail: true });
    return new Promise((resolve, reject) => {
      this.#awaited.set(jobId, { resolve, reject });
      if (!this.#isPolling) void this.#pollWhileAwaited();
    });
  }

  async #pollWhileAwaited(): Promise<void> {
    this.#isPolling = true;
    try {
      for (let polls = 0; this.#awaited.size > 0; polls++) {
        await sleep(POLL_MS, undefined, { signal: this.#options.signal });
        await this.#collect(polls % POLLS_PER_AUDIT === 0);
      }
    } catch (error) {
      for (const { reject } of this.#awaited.values()) reject(error);
      this.#awaited.clear();
    }
    this.#isPolling = false;
  }

  /** An audit also finds jobs that went without an answer. A worker answers before its job goes, hence the order. */
  async #collect(isAudit: boolean): Promise<void> {
    const ids = [...this.#awaited.keys()];
    const jobs = isAudit ? await Promise.all(ids.map((id) => this.#redis.exists(this.#queue.toKey(id)))) : [];
    const answers = await this.#redis.hmget(KEYS.answers(this.#run), ...ids);
    for (const [index, id] of ids.entries()) {
      const answer = answers[index];
      if (!answer && jobs[index] !== 0) continue;
      this.#awaited
        .get(id)
        ?.resolve(answer ? JSON.parse(answer) : { error: 'Its job was lost, or ended every worker that took it.' });
      this.#awaited.delete(id);
    }
    if (isAudit && this.#awaited.size > 0) await this.#requireWorkers();
  }

  async #requireWorkers(): Promise<void> {
    const { patienceSeconds, onNotice } = this.#options;
    if (await this.#redis.exists(KEYS.heartbeat(this.#queue.name))) {
      [this.#lastSawWorker, this.#hasWarned] = [performance.now(), false];
      return;
    }
    const none = `No worker with this build of tiltyard ${VERSION} is connected to ${this.#shown}. Start one with "tiltyard worker --queue <url>"`;
    if (performance.now() - this.#lastSawWorker > patienceSeconds * 1000)
      throw new JudgeError(`${none}, and run this again to resume.`);
    if (!this.#hasWarned) onNotice?.(`${none}; waiting up to ${patienceSeconds} s.`);
    this.#hasWarned = true;
  }
}
