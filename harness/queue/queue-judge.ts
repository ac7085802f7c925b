import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { type Source, sourceFile } from '../compile/source.ts';
import type { Judge, Judgement, OnCase, Task } from '../judge/judge.ts';
import type { Rules } from '../judge/rules.ts';
import { memo } from '../model/collections.ts';
import { JudgeError, messageOf } from '../model/errors.ts';
import type { Origin } from '../model/result.ts';
import type { CaseFile, TestCase } from '../model/test-case.ts';
import { digestOf } from '../system/files.ts';
import { QueueClient, type QueueOptions } from './client.ts';
import { connect, shownAddress } from './connection.ts';
import type { Answer, Order } from './messages.ts';

const MOST_PENDING = 1000;
const THIS_RUN = randomUUID();
const NOWHERE: Origin = { sandbox: { name: 'native', confined: true, protections: [] }, runtime: 'none' };

/** Hands judging to workers. It goes behind a `CachedJudge`, whose copies of the cases never change. */
export class QueueJudge implements Judge {
  readonly signal: AbortSignal;
  readonly #client: QueueClient;
  readonly #shown: string;
  readonly #answers = new Map<string, Promise<Answer>>();

  private constructor(client: QueueClient, shown: string, signal: AbortSignal) {
    this.signal = signal;
    this.#client = client;
    this.#shown = shown;
  }

  /** Redis is cleaned only after a whole run. After any other, what is there lets the next one resume. */
  static async use<T>(address: string, options: QueueOptions, work: (judge: Judge) => Promise<T>): Promise<T> {
    const redis = await connect(address, false);
    const [seconds] = await redis.time();
    const client = new QueueClient(redis, shownAddress(address), `${Number(seconds) * 1000 - 1}`, options);
    try {
      const result = await work(new QueueJudge(client, shownAddress(address), options.signal));
      if (!options.signal.aborted)
        await client.clean().catch(() => options.onNotice('Redis could not be cleaned; its data expires in a week.'));
      return result;
    } finally {
      client.close();
    }
  }

  concurrencyFor(): number {
    return MOST_PENDING;
  }

  /** Some worker's, asked anew in each run. Only the source's extension matters. */
  async identityFor({ files: [entry] }: Source, rules: Rules): Promise<string> {
    const key = `any${extname(entry.key)}`;
    const answer = await this.#ask('identity', [sourceFile(key, '')], { rules, cases: [] }, THIS_RUN);
    return ('identity' in answer && answer.identity) || THIS_RUN;
  }

  async judge(source: Source, task: Task, onCase: OnCase): Promise<Judgement> {
    const answer = await this.#ask('judgement', source.files, task, await this.identityFor(source, task.rules));
    if ('error' in answer)
      return { cases: [], origin: NOWHERE, failure: { verdict: 'JE', diagnostics: [{ message: answer.error }] } };
    const judgement = answer as Judgement;
    for (const result of judgement.cases) onCase(result, judgement);
    return judgement;
  }

  #ask(question: Order['question'], files: Source['files'], task: Task, circumstances: string): Promise<Answer> {
    const send = async (): Promise<Omit<Order, 'run'>> => {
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
    return memo(this.#answers, digestOf([question, files, task]), () => this.#client.ask(send)).catch(
      (error: unknown) => {
        if (this.signal.aborted) return { cases: [], origin: NOWHERE };
        throw error instanceof JudgeError
          ? error
          : new JudgeError(`Lost Redis at ${this.#shown}: ${messageOf(error)} Run the same command again to resume.`);
      },
    );
  }
}
