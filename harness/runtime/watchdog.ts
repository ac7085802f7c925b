// Loaded before a program on the portable back end. A second thread holds it to its limits, since a busy main
// thread cannot, and reports on descriptor 3.
import { fstatSync, writeSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { ProcessLimits, Usage } from '../sandbox/sandbox.ts';

interface Watch {
  limits: ProcessLimits;
  /** A forked process starts with its parent's peak, which says nothing about the program. */
  inheritedPeakKiB: number;
  /** Shared by both threads; see the indexes below. */
  figures: Int32Array;
}

const [READY, OWN_CPU_MS, OWN_KIB, PEAK_KIB] = [0, 1, 2, 3];
const TICK_MS = 5;
const TICKS_PER_REPORT = 10;
const START_TIMEOUT_MS = 30_000;
const { resourceUsage, memoryUsage, kill, pid } = process;
const write = writeSync;
const { stringify } = JSON;

/** The program's use, without the watchdog thread's own. */
function measure({ inheritedPeakKiB, figures }: Watch): Pick<Usage, 'cpuMs' | 'memoryKiB'> {
  const { userCPUTime, systemCPUTime, maxRSS } = resourceUsage();
  const residentKiB = maxRSS > inheritedPeakKiB ? maxRSS : memoryUsage.rss() / 1024;
  const memoryKiB = Math.max(Atomics.load(figures, PEAK_KIB), residentKiB - Atomics.load(figures, OWN_KIB));
  Atomics.store(figures, PEAK_KIB, memoryKiB);
  return { cpuMs: (userCPUTime + systemCPUTime) / 1000 - Atomics.load(figures, OWN_CPU_MS), memoryKiB };
}

function report(usage: Partial<Usage>): void {
  write(3, `${stringify(usage)}\n`);
}

/** A program may close its output. */
function sizeOf(descriptor: number): number {
  try {
    return fstatSync(descriptor).size;
  } catch {
    return 0;
  }
}

function exceeded(
  { cpuMs, memoryKiB }: Pick<Usage, 'cpuMs' | 'memoryKiB'>,
  limits: ProcessLimits,
): Usage['stoppedFor'] {
  if (memoryKiB > limits.memoryKiB) return 'memory';
  if (Math.max(sizeOf(1), sizeOf(2)) > limits.outputBytes) return 'output';
  return cpuMs > limits.cpuMs ? 'cpu' : undefined;
}

function patrol(watch: Watch): void {
  Atomics.store(watch.figures, READY, 1);
  Atomics.notify(watch.figures, READY);
  try {
    for (let tick = 1, stoppedFor: Usage['stoppedFor']; !stoppedFor; tick++) {
      Atomics.wait(watch.figures, READY, 1, TICK_MS);
      const usage = measure(watch);
      stoppedFor = exceeded(usage, watch.limits);
      // A regular report also notices a dead harness: the write fails.
      if (stoppedFor || tick % TICKS_PER_REPORT === 0) report({ ...usage, stoppedFor });
    }
  } finally {
    kill(pid, 'SIGKILL');
  }
}

function start(limits: ProcessLimits): void {
  const figures = new Int32Array(new SharedArrayBuffer(16));
  const watch: Watch = { limits, inheritedPeakKiB: resourceUsage().maxRSS, figures };
  const before = measure(watch);
  new Worker(__filename, { workerData: { tiltyardWatch: watch }, stdout: true, stderr: true }).unref();
  if (Atomics.wait(figures, READY, 0, START_TIMEOUT_MS) === 'timed-out') process.exit(1);
  Atomics.store(figures, OWN_KIB, memoryUsage.rss() / 1024 - before.memoryKiB);
  Atomics.store(figures, PEAK_KIB, before.memoryKiB);
  Atomics.store(figures, OWN_CPU_MS, measure(watch).cpuMs - before.cpuMs);
  report(before);
  // The program's own exit listeners come later, and are covered by the regular reports.
  process.on('exit', () => report(measure(watch)));
}

if (isMainThread) {
  const limits: ProcessLimits = JSON.parse(process.env.TILTYARD_LIMITS ?? '');
  delete process.env.TILTYARD_LIMITS;
  start(limits);
} else if (workerData?.tiltyardWatch) {
  patrol(workerData.tiltyardWatch);
}
