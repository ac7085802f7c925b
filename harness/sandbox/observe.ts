import { closeSync, mkdirSync, openSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Execution, Job } from './execute.ts';
import { PrivateFiles, readRange, readTail, sizeOf } from './private-files.ts';
import { FOREVER_MS, type Sandbox } from './sandbox.ts';
import { watchSpace } from './space.ts';

const TICK_MS = 20;
const MOST_READ_BYTES = 8 << 20;

export interface ObservedJob extends Job {
  /** The key of the file that it, and what it starts, append lines to. A pipe would not reach them all. */
  log: string;
  /** A file that it may write, to be taken out before its folder goes. */
  product?: { key: string; take(content: Buffer): void };
  folders: string[];
  links: { key: string; target: string }[];
}

export interface Clock {
  cpuMs: number;
  /** Without the time that it waited for a core. */
  wallMs: number;
}

/**
 * Runs a program that logs its progress, and leaves its time to the observer, who says at each tick whether to go on.
 * The result's `stderr` is the end of both of its streams.
 */
export async function observe(
  sandbox: Sandbox,
  jobIn: (scratch: string) => ObservedJob,
  onTick: (lines: string[], clock: Clock) => boolean,
): Promise<Execution> {
  const files = new PrivateFiles();
  const opened: number[] = [];
  let ticking: NodeJS.Timeout | undefined;
  try {
    const { scratch } = files;
    const { command, limits, signal, ...job } = jobIn(scratch);
    signal?.throwIfAborted();
    const requireSpace = watchSpace(limits);
    for (const folder of job.folders) mkdirSync(join(scratch, folder), { recursive: true });
    files.place(job.files);
    // Last, so that no file is written through one.
    for (const { key, target } of job.links) {
      mkdirSync(dirname(join(scratch, key)), { recursive: true });
      symlinkSync(target, join(scratch, key), 'junction');
    }
    const create = (key: string): number => opened[opened.push(openSync(join(scratch, key), 'wx+')) - 1] as number;
    const [descriptor, product] = [create(job.log), job.product && create(job.product.key)];
    const printed = files.empty();
    const child = sandbox.launch({
      command,
      signal,
      scratch,
      stdio: [files.holding(''), printed, printed],
      limits: { ...limits, cpuMs: FOREVER_MS, wallMs: FOREVER_MS },
    });
    const started = performance.now();
    let readTo = 0;
    const newLines = (): string[] => {
      const bytes = readRange(
        descriptor,
        readTo,
        Math.max(readTo, Math.min(sizeOf(descriptor), readTo + MOST_READ_BYTES)),
      );
      const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
      readTo += whole.length;
      return whole.toString().split('\n').slice(0, -1);
    };
    const clock = (): Clock => {
      const elapsed = performance.now() - started;
      const { cpuMs, waitedMs } = child.spent?.() ?? { cpuMs: 0, waitedMs: 0 };
      return { cpuMs, wallMs: elapsed - waitedMs };
    };
    ticking = setInterval(() => {
      if (onTick(newLines(), clock())) return;
      clearInterval(ticking);
      child.stop();
    }, TICK_MS);
    const usage = await child.ended.finally(() => signal?.throwIfAborted());
    for (let lines = newLines(); lines.length > 0; lines = newLines()) onTick(lines, clock());
    const output = { stdout: Buffer.alloc(0), stdoutBytes: sizeOf(printed), stderr: readTail(printed), stderrBytes: 0 };
    if (!usage.wasDiskFull) files.probeSpace();
    requireSpace({ ...usage, ...output });
    if (product) job.product?.take(readRange(product, 0, sizeOf(product)));
    return { ...usage, ...output };
  } finally {
    clearInterval(ticking);
    for (const each of opened) closeSync(each);
    files.dispose();
  }
}
