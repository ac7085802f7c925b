import type { Judgement } from '../judge/judge.ts';
import { buildDigest } from '../system/installation.ts';

export const PREFIX = 'tiltyard';
/** How long Redis keeps what an abandoned run left. */
export const KEEP_SECONDS = 7 * 24 * 3600;
export const MOST_TRIES = 3;
/** BullMQ serves the jobs of priority 0 before any other. */
export const JOB_PRIORITIES = { normal: 0, low: 1 };
export const FILE_LOST = 'A file is missing from Redis, or damaged.';

/** A job's data. `source` and `task` are hashes of blobs, and so is each file of the task's cases. */
export interface WorkerOrder {
  run: string;
  question: 'identity' | 'judgement';
  source: string;
  task: string;
  /** Keeps apart orders that are alike, but whose answers may differ. */
  circumstances: string;
}

export type WorkerAnswer = Judgement | { identity: string } | { error: string };

/** Each build has its own queue, so that a worker never judges by other rules than the teacher's. */
export function queueName(): string {
  return `judge-${buildDigest().slice(0, 12)}`;
}

/** Each run has two hashes, which go when it ends. BullMQ would also copy a job's result to a stream that runs share. */
export const KEYS = {
  /** Files by their hash. */
  blobs: (run: string): string => `${PREFIX}:blobs:${run}`,
  /** By job id. The first to be written stands. */
  answers: (run: string): string => `${PREFIX}:answers:${run}`,
  /** Exists while some worker is alive. BullMQ's own list has frozen workers and other databases', and needs admin rights. */
  heartbeat: (): string => `${PREFIX}:heartbeat:${queueName()}`,
};

export function hasFailed(answer: WorkerAnswer): boolean {
  if (!('cases' in answer)) return 'error' in answer;
  return (
    (answer.failure?.verdict === 'JE' && !answer.failure.isSuspect) ||
    answer.cases.some(({ verdict }) => verdict === 'JE')
  );
}
