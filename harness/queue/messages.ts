import type { Judgement } from '../judge/judge.ts';
import { sha256 } from '../system/files.ts';
import { harnessFingerprint } from '../system/fingerprint.ts';

export const PREFIX = 'tiltyard';
/** How long Redis keeps what an abandoned run left. */
export const KEEP_SECONDS = 7 * 24 * 3600;
export const HEARTBEAT_MS = 2000;

/** One submission on some cases. `problem` and `source` are hashes of blobs. */
export interface Order {
  run: string;
  problem: string;
  source: string;
  cases: string[];
  typecheck: boolean;
}

export type Answer = Judgement | { error: string };

/** Each version of the harness has its own queue, so that a worker never judges by other rules than the teacher's. */
export function queueName(): string {
  return `judge-${sha256(harnessFingerprint()).slice(0, 12)}`;
}

export const KEYS = {
  blob: (hash: string): string => `${PREFIX}:blob:${hash}`,
  /** The runs that still need a blob. */
  holders: (hash: string): string => `${PREFIX}:holders:${hash}`,
  /** Answers by job id. The first to be written stands. */
  answers: (run: string): string => `${PREFIX}:answers:${run}`,
  /** Exists while some worker is alive. */
  heartbeat: (queue: string): string => `${PREFIX}:heartbeat:${queue}`,
};
