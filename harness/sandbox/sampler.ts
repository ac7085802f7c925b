import { readdirSync, readFileSync } from 'node:fs';
import type { Subprocess } from 'execa';
import pidusage from 'pidusage';
import { quietly } from '../system/quietly.ts';
import type { ProcessLimits, Usage } from './sandbox.ts';

const TICK_MS = 20;
const KERNEL_TICK_MS = 10;

export type SampledUsage = Pick<Usage, 'cpuMs' | 'memoryKiB' | 'stoppedFor'>;

/** On Linux, pidusage can close a descriptor twice when a read is slow, and the second time it is some run's stream. */
async function usageOf(pid: number): Promise<SampledUsage> {
  if (process.platform !== 'linux') {
    const { ctime, memory } = await pidusage(pid, { maxage: 100 });
    return { cpuMs: ctime, memoryKiB: memory / 1024 };
  }
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  // The program's name comes first, and may hold anything.
  const [userTicks, systemTicks] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 14);
  const resident = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
  return { cpuMs: (Number(userTicks) + Number(systemTicks)) * KERNEL_TICK_MS, memoryKiB: Number(resident) };
}

/** Watches a program that is not Node from outside. The result is kept up to date until the program ends. */
export function sampleUsage(child: Subprocess, limits: ProcessLimits): SampledUsage {
  const sample: SampledUsage = { cpuMs: 0, memoryKiB: 0 };
  const look = async (): Promise<void> => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const now = await usageOf(child.pid).catch(() => undefined);
    sample.cpuMs = Math.max(sample.cpuMs, now?.cpuMs ?? 0);
    sample.memoryKiB = Math.max(sample.memoryKiB, now?.memoryKiB ?? 0);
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
