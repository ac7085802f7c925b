import { once } from 'node:events';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Source } from '../compile/source.ts';
import { MOST_ABOVE } from '../course/submission.ts';
import type { Judgement, Task } from '../judge/judge.ts';
import { LocalJudge } from '../judge/local-judge.ts';
import { Machine } from '../judge/machine.ts';
import { arbitersOf } from '../judge/rules.ts';
import { memo } from '../model/collections.ts';
import { explanationOf, JudgeError, messageOf } from '../model/errors.ts';
import type { LanguageChanges } from '../model/language.ts';
import type { Priority } from '../model/options.ts';
import { overallVerdict } from '../model/verdict.ts';
import { isInside, sha256, writeWhole } from '../system/files.ts';
import { connect, shownAddress } from './connection.ts';
import { type Holding, RunHoldings } from './holdings.ts';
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

/** A dead worker's job is handed on once its lock has lapsed and another worker has looked twice. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 3 };
const HEARTBEAT_MS = 2000;
/** How long before the same error is logged again. */
const REPEAT_MS = 60_000;

/** All that judging makes a file or a folder of, from the scratch folder. A course lies some way down in that. */
function keysIn(source: Source, { rules, cases }: Task): string[] {
  const files = [
    ...source.files,
    ...arbitersOf(rules).flatMap((arbiter) => arbiter.files),
    ...cases.flatMap(({ solutionFiles = [] }) => solutionFiles),
  ];
  if (rules.kind.type !== 'tests') return files.map(({ key }) => key);
  const { suite } = rules.kind;
  const { right = [], faulty = [] } = suite.versions ?? {};
  const keys = [...files, ...suite.files, ...suite.starter, ...right, ...faulty.flat()].map(({ key }) => key);
  const root = join('_/'.repeat(MOST_ABOVE), ...suite.trail);
  return [...keys, ...suite.emptyFolders, suite.script?.folder ?? '.', '.'].map((key) => join(root, key));
}

/** The worker's own tiltyard.yaml has the last word on a language, since it knows where this machine's tools are. */
function answerer(
  machine: Machine,
  own: LanguageChanges,
  redis: Redis,
  worker: string,
): (order: WorkerOrder, priority: Priority) => Promise<WorkerAnswer> {
  const holdings = new RunHoldings(machine.resources);
  const answer = async (
    order: WorkerOrder,
    priority: Priority,
    { folder, files, resources }: Holding,
  ): Promise<WorkerAnswer> => {
    const fetch = async (hash: string): Promise<Buffer> => {
      const content = await redis.hgetBuffer(KEYS.blobs(order.run), hash);
      if (content && sha256(content) === hash) return content;
      throw new JudgeError('queue-failed', FILE_LOST);
    };
    const fileOf = (hash: string): Promise<string> =>
      memo(files, hash, async () => {
        writeWhole(join(folder, hash), await fetch(hash));
        return join(folder, hash);
      });
    const source: Source = { name: order.source, files: JSON.parse((await fetch(order.source)).toString()) };
    const task: Task = JSON.parse((await fetch(order.task)).toString());
    const caseFiles = task.cases.flatMap(({ solutionFiles = [] }) => solutionFiles);
    if (keysIn(source, task).some((key) => !isInside(folder, join(folder, key))))
      throw new JudgeError('judge-failed', 'A path from the queue leads out of its folder.');
    for (const each of task.cases)
      [each.inputFile, each.answerFile] = [await fileOf(each.inputFile), await fileOf(each.answerFile)];
    for (const each of caseFiles) each.file = await fileOf(each.file);
    for (const [id, change] of Object.entries(own))
      task.rules.languages[id] = { ...task.rules.languages[id], ...change };
    const ofOrder = new Machine(resources, machine.signal, { claimant: { owner: order, priority } });
    return LocalJudge.use(ofOrder, async (judge) => {
      const identity = await judge.identityFor(source, task.rules);
      if (order.question === 'identity') return { identity };
      const judgement = await judge.judge(source, task, () => {});
      return { ...judgement, identity, origin: { ...judgement.origin, worker } };
    });
  };
  return (order, priority) => holdings.use(order.run, (holding) => answer(order, priority, holding));
}

function summaryOf({ failure, cases }: Judgement): string {
  return `${failure?.verdict ?? overallVerdict(cases.map(({ verdict }) => verdict))} on ${cases.length} cases`;
}

/** Judges what `grade --queue` sends, with the same code as a local run, until the machine's signal aborts. */
export async function serveQueue(
  machine: Machine,
  languages: LanguageChanges,
  address: string,
  onLog: (line: string) => void,
): Promise<void> {
  const redis = await connect(address, true);
  const [name, shown] = [`${hostname()}:${process.pid}`, shownAddress(address)];
  const answerTo = answerer(machine, languages, redis, name);
  const handle = async ({ id = '', data: order, attemptsMade, opts }: Job<WorkerOrder>): Promise<void> => {
    const priority = opts.priority === JOB_PRIORITIES.low ? 'low' : 'normal';
    const answer = await answerTo(order, priority).catch(
      (error: unknown): WorkerAnswer => ({ error: explanationOf(error) }),
    );
    // Half a judgement is no answer. Its lock lapses, and another worker starts it afresh.
    if (machine.signal.aborted) await new Promise(() => {});
    const summary = 'error' in answer ? answer.error : 'cases' in answer && summaryOf(answer);
    if (summary) onLog(`${order.source.slice(0, 8)}: ${summary}`);
    // Another try, perhaps on another worker, may do better.
    if (hasFailed(answer) && attemptsMade + 1 < MOST_TRIES) throw new JudgeError('judge-failed', 'The judge failed.');
    const answers = KEYS.answers(order.run);
    await redis.multi().hsetnx(answers, id, JSON.stringify(answer)).expire(answers, KEEP_SECONDS).exec();
  };
  const concurrency = machine.resources.queue.capacity;
  const worker = new Worker<WorkerOrder>(queueName(), handle, {
    connection: redis,
    prefix: PREFIX,
    concurrency,
    ...RECOVERY,
  });
  const logged = new Map<string, number>();
  const logError = (error: unknown): void => {
    const message = messageOf(error);
    // A lost connection has its own line.
    if (redis.status !== 'ready' || machine.signal.aborted || Date.now() - (logged.get(message) ?? 0) < REPEAT_MS)
      return;
    logged.set(message, Date.now());
    onLog(`Error on ${shown}: ${message}`);
  };
  worker.on('error', logError);
  const reportLoss = (): void => {
    onLog(`Lost ${shown}. Trying again until it is back.`);
    redis.once('ready', () => {
      onLog('Connected again.');
      redis.once('reconnecting', reportLoss);
    });
  };
  redis.once('reconnecting', reportLoss);
  const beat = (): unknown =>
    redis.status === 'ready' && redis.set(KEYS.heartbeat(), name, 'PX', 3 * HEARTBEAT_MS).catch(logError);
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  await beat();
  onLog(`Worker ${name} is ready on ${shown}, with ${machine.jobs} at a time.`);
  if (!machine.signal.aborted) await once(machine.signal, 'abort');
  clearInterval(heartbeat);
  await Promise.race([worker.close(true), new Promise((resolve) => setTimeout(resolve, 500))]);
  redis.disconnect();
}
