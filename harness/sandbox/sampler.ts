import { readdirSync, readFileSync } from 'node:fs';
import type { Subprocess } from 'execa';
import pidusage from 'pidusage';
import { quietly } from '../system/quietly.ts';
import type { ProcessLimits, Usage } from './sandbox.ts';

const TICK_MS = 20;

export type SampledUsage = Pick<Usage, 'cpuMs' | 'memoryKiB' | 'stoppedFor'>;

/** Watches a program that is not Node from outside. The result is kept up to date until the program ends. */
export function sampleUsage(child: Subprocess, limits: ProcessLimits): SampledUsage {
  // Or it prints a stack trace wherever getconf is not on PATH, though its defaults are right.
  process.env.PIDUSAGE_SILENT ??= '1';
  const sample: SampledUsage = { cpuMs: 0, memoryKiB: 0 };
  const look = async (): Promise<void> => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const stats = await pidusage(child.pid, { maxage: 100 }).catch(() => undefined);
    sample.cpuMs = Math.max(sample.cpuMs, stats?.ctime ?? 0);
    sample.memoryKiB = Math.max(sample.memoryKiB, (stats?.memory ?? 0) / 1024);
    if (sample.memoryKiB > limits.memoryKiB) sample.stoppedFor = 'memory';
    else if (sample.cpuMs > limits.cpuMs) sample.stoppedFor = 'cpu';
    if (sample.stoppedFor) child.kill('SIGKILL');
    else setTimeout(look, TICK_MS).unref();
  };
  setTimeout(look, TICK_MS).unref();
  return sample;
}

/** The longest that one of its threads has been ready to run with no core to run on. Only Linux says. */
export function longestWaitMs(pid: number | undefined): number {
  const waitOf = (thread: string): number =>
    Number(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8').split(' ')[1]) / 1e6;
  return quietly(() => Math.max(0, ...readdirSync(`/proc/${pid}/task`).map(waitOf))) ?? 0;
}
