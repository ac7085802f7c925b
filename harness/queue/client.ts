import { once, setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { unlessAborted } from '../judge/machine.ts';
import { memo } from '../model/collections.ts';
import { JudgeError } from '../model/errors.ts';
import type { Priority } from '../model/options.ts';
import { digestOf, sha256 } from '../system/files.ts';
import { VERSION } from '../system/installation.ts';
import {
  FILE_LOST,
  hasFailed,
  JOB_PRIORITIES,
  KEEP_SECONDS,
  KEYS,
  MOST_TRIES,
  PREFIX,
  queueName,
  type WorkerAnswer,
  type WorkerOrder,
} from './messages.ts';

const WATCH_MS = 1000;
/** An event can be lost with the connection, and a job with Redis's data. */
const LOOK_AGAIN_MS = 15_000;
const JOB_OPTIONS = { attempts: MOST_TRIES, removeOnComplete: true, removeOnFail: true };

export interface QueueOptions {
  /** The same for a restarted run, which then finds its earlier jobs and their answers. */
  runName: string;
  /** How long to go on while no worker is alive. */
  patienceSeconds: number;
  signal: AbortSignal;
  onNotice(text: string): void;
}

/** One run's files, jobs and answers in Redis. */
export class QueueClient {
  readonly #redis: Redis;
  readonly #queue: Queue<WorkerOrder>;
  readonly #events: QueueEvents;
  readonly #run: string;
  readonly #sent = new Map<string, Promise<string>>();
  readonly #closed = new AbortController();
  readonly #ending: AbortSignal;
  /** Ends the questions that wait now. A worker may yet come for later ones. */
  #givingUp = new AbortController();
  readonly #watch: NodeJS.Timeout;
  #waiting = 0;

  /** Events count from `lastEventId`, since a job may end before the listening has begun. */
  constructor(
    redis: Redis,
    shownAddress: string,
    lastEventId: string,
    { runName, patienceSeconds, signal, onNotice }: QueueOptions,
  ) {
    this.#redis = redis;
    this.#run = sha256(runName).slice(0, 16);
    this.#ending = AbortSignal.any([signal, this.#closed.signal]);
    this.#queue = new Queue<WorkerOrder>(queueName(), { connection: redis, prefix: PREFIX }).on('error', () => {});
    const connection = {
      ...redis.options,
      maxRetriesPerRequest: null,
      commandTimeout: undefined,
      retryStrategy: () => WATCH_MS,
    };
    this.#events = new QueueEvents(queueName(), { connection, prefix: PREFIX, lastEventId }).on('error', () => {});
    setMaxListeners(0, this.#events);

    const none = `No worker with this build of tiltyard ${VERSION} is connected to ${shownAddress}. Start one with "tiltyard worker --queue <url>"`;
    let aloneSince: number | undefined;
    const requireWorkers = async (): Promise<void> => {
      const isAlone = this.#waiting > 0 && !(await redis.exists(KEYS.heartbeat()));
      if (isAlone && !aloneSince) onNotice(`${none}; waiting up to ${patienceSeconds} s.`);
      aloneSince = isAlone ? (aloneSince ?? Date.now()) : undefined;
      if (aloneSince && Date.now() - aloneSince >= patienceSeconds * 1000)
        throw new JudgeError('queue-failed', `${none}, and run this again to resume.`);
    };
    const giveUp = (error: unknown): void => {
      this.#givingUp.abort(error);
      this.#givingUp = new AbortController();
      aloneSince = undefined;
    };
    this.#watch = setInterval(() => requireWorkers().catch(giveUp), WATCH_MS);
  }

  /** Gives the content's hash. What is there already does not travel again. */
  put(content: Buffer | string): Promise<string> {
    const [key, hash] = [KEYS.blobs(this.#run), sha256(content)];
    return memo(this.#sent, hash, async () => {
      if (!(await this.#redis.hexists(key, hash))) await this.#redis.hset(key, hash, content);
      await this.#redis.expire(key, KEEP_SECONDS);
      return hash;
    });
  }

  putFile(path: string): Promise<string> {
    return memo(this.#sent, path, () => this.put(readFileSync(path)));
  }

  /** A job's id is made from its content, so it exists once and is answered once. `send` puts its files in place. */
  async ask(send: () => Promise<Omit<WorkerOrder, 'run'>>, priority: Priority): Promise<WorkerAnswer> {
    const signal = AbortSignal.any([this.#ending, this.#givingUp.signal]);
    const answer = await unlessAborted(this.#answerTo(send, priority, signal), signal);
    if (!('error' in answer && answer.error === FILE_LOST)) return answer;
    // Redis was restarted or flushed, or a run of the same name has cleaned up.
    this.#sent.clear();
    return unlessAborted(this.#answerTo(send, priority, signal), signal);
  }

  async #answerTo(
    send: () => Promise<Omit<WorkerOrder, 'run'>>,
    priority: Priority,
    signal: AbortSignal,
  ): Promise<WorkerAnswer> {
    for (let isQueued = false; ; isQueued = true) {
      const order = { ...(await send()), run: this.#run };
      const [jobId, answers] = [`job-${digestOf(order).slice(0, 32)}`, KEYS.answers(this.#run)];
      const stored = await this.#redis.hget(answers, jobId);
      const answer: WorkerAnswer | null = JSON.parse(stored ?? 'null');
      // A failure counts once, and only for the run that queued the job.
      if (answer && hasFailed(answer)) await this.#redis.hdel(answers, jobId);
      if (answer && (isQueued || !hasFailed(answer))) return answer;
      if ((await this.#finish(jobId, order, priority, signal)) === 'failed')
        return { error: 'Its job ended every worker that took it.' };
    }
  }

  async #finish(
    jobId: string,
    order: WorkerOrder,
    priority: Priority,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const done = new AbortController();
    const timer = setTimeout(() => done.abort(), LOOK_AGAIN_MS);
    const endings = ['completed', 'failed'].map((ending) =>
      once(this.#events, `${ending}:${jobId}`, { signal: done.signal }).then(
        () => ending,
        () => undefined,
      ),
    );
    this.#waiting++;
    try {
      await this.#queue.add('judge', order, { jobId, priority: JOB_PRIORITIES[priority], ...JOB_OPTIONS });
      return await unlessAborted(Promise.race(endings), signal);
    } finally {
      this.#waiting--;
      clearTimeout(timer);
      done.abort();
    }
  }

  async clean(): Promise<void> {
    await this.#redis.del(KEYS.blobs(this.#run), KEYS.answers(this.#run));
  }

  close(): void {
    clearInterval(this.#watch);
    this.#closed.abort();
    this.#events.close().catch(() => {});
    this.#redis.disconnect();
  }
}
