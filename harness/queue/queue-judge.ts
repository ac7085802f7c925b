import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { type Source, sourceFile } from '../compile/source.ts';
import { FairQueue } from '../judge/fair-queue.ts';
import type { Judge, Judgement, OnCase, SharedJudge, Task } from '../judge/judge.ts';
import { type Machine, unlessAborted } from '../judge/machine.ts';
import type { Rules } from '../judge/rules.ts';
import { memo } from '../model/collections.ts';
import { JudgeError, messageOf } from '../model/errors.ts';
import type { Origin } from '../model/result.ts';
import type { CaseFile, TestCase } from '../model/test-case.ts';
import { digestOf } from '../system/files.ts';
import { QueueClient, type QueueOptions } from './client.ts';
import { connect, shownAddress } from './connection.ts';
import type { WorkerAnswer, WorkerOrder } from './messages.ts';

const MOST_PENDING = 1000;
const THIS_RUN = randomUUID();
const NOWHERE: Origin = { sandbox: { name: 'native', confined: true, protections: [] }, runtime: 'none' };

type Asker = Pick<Machine, 'signal' | 'claimant'>;

/** Hands judging to workers. It goes behind a `ResultCache`, whose copies of the cases never change. */
export class QueueJudge implements SharedJudge {
  /** Redis serves jobs as they came, so owners take turns there only if each has one job in it. */
  readonly queue = new FairQueue(MOST_PENDING, 1);
  readonly #client: QueueClient;
  readonly #shown: string;
  readonly #options: QueueOptions;
  readonly #answers = new Map<string, Promise<WorkerAnswer>>();

  private constructor(client: QueueClient, shown: string, options: QueueOptions) {
    this.#client = client;
    this.#shown = shown;
    this.#options = options;
  }

  static async open(address: string, options: QueueOptions): Promise<QueueJudge> {
    const redis = await connect(address, false);
    const [seconds] = await redis.time();
    const client = new QueueClient(redis, shownAddress(address), `${Number(seconds) * 1000 - 1}`, options);
    return new QueueJudge(client, shownAddress(address), options);
  }

  /** Redis is cleaned only after a whole run. After any other, what is there lets the next one resume. */
  static async use<T>(address: string, options: QueueOptions, work: (workers: QueueJudge) => Promise<T>): Promise<T> {
    const workers = await QueueJudge.open(address, options);
    try {
      const result = await work(workers);
      if (!options.signal.aborted) await workers.clean();
      return result;
    } finally {
      workers.close();
    }
  }

  async clean(): Promise<void> {
    const notice = 'Redis could not be cleaned; its data expires in a week.';
    await this.#client.clean().catch(() => this.#options.onNotice(notice));
  }

  close(): void {
    this.#client.close();
  }

  on(asker: Asker): Judge {
    return {
      signal: asker.signal,
      concurrency: MOST_PENDING,
      identityFor: (source, rules) => this.#identityFor(asker, source, rules),
      judge: (source, task, onCase) => this.#judge(asker, source, task, onCase),
    };
  }

  /** Some worker's, asked anew in each run. Only the source's extension matters. */
  async #identityFor(asker: Asker, { files: [entry] }: Source, rules: Rules): Promise<string> {
    const key = `any${extname(entry.key)}`;
    const answer = await this.#ask(asker, 'identity', [sourceFile(key, '')], { rules, cases: [] }, THIS_RUN);
    return ('identity' in answer && answer.identity) || THIS_RUN;
  }

  async #judge(asker: Asker, source: Source, task: Task, onCase: OnCase): Promise<Judgement> {
    const identity = await this.#identityFor(asker, source, task.rules);
    const answer = await this.#ask(asker, 'judgement', source.files, task, identity);
    if ('error' in answer)
      return { cases: [], origin: NOWHERE, failure: { verdict: 'JE', diagnostics: [{ message: answer.error }] } };
    const judgement = answer as Judgement;
    for (const result of judgement.cases) onCase(result, judgement);
    return judgement;
  }

  async #ask(
    { signal, claimant }: Asker,
    question: WorkerOrder['question'],
    files: Source['files'],
    task: Task,
    circumstances: string,
  ): Promise<WorkerAnswer> {
    const send = async (): Promise<Omit<WorkerOrder, 'run'>> => {
      const cases: TestCase[] = [];
      const putFile = async ({ key, file }: CaseFile): Promise<CaseFile> => ({
        key,
        file: await this.#client.putFile(file),
      });
      for (const each of task.cases)
        cases.push({
          ...each,
          inputFile: await this.#client.putFile(each.inputFile),
          answerFile: await this.#client.putFile(each.answerFile),
          solutionFiles: each.solutionFiles && (await Promise.all(each.solutionFiles.map(putFile))),
        });
      const put = (value: unknown): Promise<string> => this.#client.put(JSON.stringify(value));
      return { question, circumstances, source: await put(files), task: await put({ ...task, cases }) };
    };
    const key = digestOf([question, files, task]);
    const priority = question === 'identity' ? 'normal' : claimant.priority;
    try {
      signal.throwIfAborted();
      return await unlessAborted(
        memo(this.#answers, key, () => this.#client.ask(send, priority)),
        signal,
      );
    } catch (error) {
      if (signal.aborted) return { cases: [], origin: NOWHERE };
      throw error instanceof JudgeError
        ? error
        : new JudgeError(
            'queue-failed',
            `Lost Redis at ${this.#shown}: ${messageOf(error)} Run the same command again to resume.`,
          );
    } finally {
      // Only those who ask at the same time share a judgement, or a harness that stays open would keep them all.
      if (question === 'judgement') this.#answers.delete(key);
    }
  }
}
