import type { Redis } from 'ioredis';
import type { Source } from '../compile/source.ts';
import type { Judge, Judgement, Task } from '../judge/judge.ts';
import { JudgeError, messageOf } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { CaseResult, Origin } from '../model/result.ts';
import { sha256 } from '../system/files.ts';
import { AnswerBox, type WaitOptions } from './answer-box.ts';
import { BlobLease } from './blobs.ts';
import { connect, shownAddress } from './connection.ts';
import type { Order } from './messages.ts';
import { packProblem } from './parcel.ts';

const MOST_TRIES = 3;
const MOST_PENDING = 1000;
const NOWHERE: Origin = { sandbox: { name: 'native', confined: true, protections: [] }, runtime: 'none' };

export interface QueueOptions extends WaitOptions {
  /** The same for a restarted run, which then finds its earlier jobs and their answers. */
  runName: string;
}

/** Hands judging to workers. Each job has an id made from its content, so it exists once and is answered once. */
export class QueueJudge implements Judge {
  readonly signal: AbortSignal | undefined;
  readonly #redis: Redis;
  readonly #box: AnswerBox;
  readonly #blobs: BlobLease;
  readonly #run: string;
  readonly #shown: string;
  readonly #judgements = new Map<string, Promise<Judgement>>();
  #parcel: Promise<string> | undefined;

  private constructor(redis: Redis, address: string, options: QueueOptions) {
    this.signal = options.signal;
    this.#redis = redis;
    this.#shown = shownAddress(address);
    this.#run = sha256(options.runName).slice(0, 16);
    this.#blobs = new BlobLease(redis, this.#run);
    this.#box = new AnswerBox(redis, this.#run, this.#shown, options);
  }

  /** Redis is cleaned only after a whole run. After any other, what is there lets the next one resume. */
  static async use<T>(address: string, options: QueueOptions, work: (judge: Judge) => Promise<T>): Promise<T> {
    const judge = new QueueJudge(await connect(address, false), address, options);
    try {
      const result = await work(judge);
      if (!options.signal?.aborted)
        await judge.#clean().catch(() => options.onNotice?.('Redis could not be cleaned; its data expires in a week.'));
      return result;
    } finally {
      judge.#redis.disconnect();
    }
  }

  concurrencyFor(): number {
    return MOST_PENDING;
  }

  /** Which worker will answer is not known beforehand, so each result records its own runtime instead. */
  async identityFor(): Promise<string> {
    return 'queue';
  }

  async judge(source: Source, task: Task, onCase: (result: CaseResult, origin: Origin) => void): Promise<Judgement> {
    const content = JSON.stringify(source.files);
    const details = { cases: task.cases.map(({ name }) => name), typecheck: task.typecheck ?? false };
    const key = sha256(JSON.stringify([content, details]));
    if (!this.#judgements.has(key)) this.#judgements.set(key, this.#judgeWithRetries(content, task.problem, details));
    const judgement = await (this.#judgements.get(key) as Promise<Judgement>).catch((error: unknown) => {
      if (this.signal?.aborted) return { cases: [], origin: NOWHERE };
      throw error instanceof JudgeError
        ? error
        : new JudgeError(`Lost Redis at ${this.#shown}: ${messageOf(error)} Run the same command again to resume.`);
    });
    for (const result of judgement.cases) onCase(result, judgement.origin);
    return judgement;
  }

  async #judgeWithRetries(
    content: string,
    problem: Problem,
    details: Pick<Order, 'cases' | 'typecheck'>,
  ): Promise<Judgement> {
    for (let tries = 1; ; tries++) {
      this.signal?.throwIfAborted();
      this.#parcel ??= packProblem(problem, (file) => this.#blobs.put(file));
      const parcel = this.#parcel;
      const order = { run: this.#run, problem: await parcel, source: await this.#blobs.put(content), ...details };
      const id = `job-${sha256(JSON.stringify(order)).slice(0, 32)}`;
      const answer = await this.#box.ask(id, order);
      const hasFailed =
        'error' in answer || answer.failure?.verdict === 'JE' || answer.cases.some(({ verdict }) => verdict === 'JE');
      if (!hasFailed) return answer;
      // Another worker may do better, and Redis may have lost the problem's files.
      await this.#box.discard(id);
      if ('error' in answer && this.#parcel === parcel) this.#parcel = undefined;
      if (tries < MOST_TRIES) continue;
      return 'error' in answer
        ? { cases: [], origin: NOWHERE, failure: { verdict: 'JE', diagnostics: [{ message: answer.error }] } }
        : answer;
    }
  }

  async #clean(): Promise<void> {
    await this.#box.empty();
    await this.#blobs.release();
  }
}
