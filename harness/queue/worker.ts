import { once } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Source } from '../compile/source.ts';
import type { Judgement } from '../judge/judge.ts';
import { localJudge } from '../judge/local-judge.ts';
import type { Machine } from '../judge/machine.ts';
import { messageOf } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { overallVerdict } from '../model/verdict.ts';
import { makeTemporaryFolder } from '../system/temporary.ts';
import { fetchBlob } from './blobs.ts';
import { connect, shownAddress } from './connection.ts';
import { type Answer, HEARTBEAT_MS, KEEP_SECONDS, KEYS, type Order, PREFIX, queueName } from './messages.ts';
import { pathUnder, unpackProblem } from './parcel.ts';

/** A dead worker's job is handed on once its lock has lapsed and another worker has looked twice. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 3 };

function orderJudge(machine: Machine, redis: Redis, worker: string): (order: Order) => Promise<Judgement> {
  const judge = localJudge(machine);
  const problems = new Map<string, Promise<Problem>>();
  const problemOf = (hash: string): Promise<Problem> => {
    const problem = problems.get(hash) ?? unpackProblem(hash, makeTemporaryFolder(), (file) => fetchBlob(redis, file));
    problems.set(hash, problem);
    problem.catch(() => problems.delete(hash));
    return problem;
  };
  return async (order) => {
    const problem = await problemOf(order.problem);
    const files: Source['files'] = JSON.parse((await fetchBlob(redis, order.source)).toString());
    for (const { key } of files) pathUnder(problem.folder, key);
    const cases = problem.cases.filter(({ name }) => order.cases.includes(name));
    const judgement = await judge.judge(
      { name: order.source, files },
      { problem, cases, typecheck: order.typecheck },
      () => {},
    );
    return { ...judgement, origin: { ...judgement.origin, worker } };
  };
}

function summaryOf(answer: Answer): string {
  if ('error' in answer) return answer.error;
  return `${answer.failure?.verdict ?? overallVerdict(answer.cases.map(({ verdict }) => verdict))} on ${answer.cases.length} cases`;
}

/** Judges what `grade --queue` sends, with the same code as a local run, until the machine's signal aborts. */
export async function serveQueue(machine: Machine, address: string, onLog: (line: string) => void): Promise<void> {
  const redis = await connect(address, true);
  const [name, queue, shown] = [`${hostname()}:${process.pid}`, queueName(), shownAddress(address)];
  const judgeOrder = orderJudge(machine, redis, name);
  const handle = async ({ id = '', data: order }: { id?: string; data: Order }): Promise<void> => {
    const answer: Answer = await judgeOrder(order).catch((error: unknown) => ({ error: messageOf(error) }));
    // Half a judgement is no answer. Its lock lapses, and another worker starts it afresh.
    if (machine.signal?.aborted) await new Promise(() => {});
    const answers = KEYS.answers(order.run);
    await redis.multi().hsetnx(answers, id, JSON.stringify(answer)).expire(answers, KEEP_SECONDS).exec();
    onLog(`${order.source.slice(0, 8)}: ${summaryOf(answer)}`);
  };
  const beat = (): void =>
    void (redis.status === 'ready' && redis.set(KEYS.heartbeat(queue), name, 'PX', 3 * HEARTBEAT_MS).catch(() => {}));
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  // A regrade may send a single case for each submission.
  const concurrency = machine.jobs + 1;
  const worker = new Worker<Order>(queue, handle, { connection: redis, prefix: PREFIX, concurrency, ...RECOVERY });
  worker.on('error', () => {});
  const reportLoss = (): void => {
    onLog(`Lost ${shown}. Trying again until it is back.`);
    redis.once('ready', () => {
      onLog('Connected again.');
      redis.once('reconnecting', reportLoss);
    });
  };
  redis.once('reconnecting', reportLoss);
  beat();
  onLog(`Worker ${name} is ready on ${shown}, with ${machine.jobs} at a time.`);
  if (!machine.signal?.aborted) await once(machine.signal ?? new EventTarget(), 'abort');
  clearInterval(heartbeat);
  await Promise.race([worker.close(true), new Promise((resolve) => setTimeout(resolve, 500))]);
  redis.disconnect();
}
