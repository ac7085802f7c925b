import { createInterface } from 'node:readline';
import type { Execution, Job } from './execute.ts';
import { PrivateFiles, readRange, sizeOf } from './private-files.ts';
import { FOREVER_MS, type Sandbox } from './sandbox.ts';
import { watchSpace } from './space.ts';

const MOST_READ_BYTES = 16_384;

/** A running program, as its observer may handle it. */
export interface Observed {
  /** Stops it after this long, unless this is called again first. */
  allow(ms: number): void;
  /** The end of what it wrote to stderr between these offsets. */
  stderr(start: number, end: number): string;
}

/**
 * Runs a program that reports its progress in lines on stdout, and leaves its time on the clock to the observer. Its input comes
 * through a pipe, and so can be read only once. `stderr` in the result starts where the observer last read.
 */
export async function observe(
  sandbox: Sandbox,
  { command, limits, input = '', files: placed, signal }: Job,
  onLine: (line: string, program: Observed) => void,
): Promise<Execution> {
  signal?.throwIfAborted();
  const requireSpace = watchSpace(limits);
  const files = new PrivateFiles();
  let timer: NodeJS.Timeout | undefined;
  try {
    files.place(placed);
    const stderr = files.empty();
    const child = sandbox.launch({
      ...{ command, signal, scratch: files.scratch, stdio: ['pipe', 'pipe', stderr] },
      limits: { ...limits, wallMs: FOREVER_MS },
    });
    let [stdoutBytes, readTo] = [0, 0];
    const program: Observed = {
      allow(ms) {
        clearTimeout(timer);
        // If this process was held up, lines may be waiting that call the stop off.
        const own = setTimeout(() => setImmediate(() => timer === own && child.stop()), ms);
        timer = own;
      },
      stderr(start, end) {
        readTo = end;
        return readRange(stderr, Math.min(end, Math.max(start, end - MOST_READ_BYTES)), end).toString();
      },
    };
    program.allow(limits.wallMs);
    child.stdin?.end(input);
    const stdout = (child.stdout as NodeJS.ReadableStream).on('data', ({ length }: Buffer) => {
      stdoutBytes += length;
      if (stdoutBytes > limits.outputBytes) child.stop();
    });
    const reading = (async () => {
      for await (const line of createInterface(stdout)) onLine(line, program);
    })();
    const [usage] = await Promise.all([child.ended, reading]).finally(() => signal?.throwIfAborted());
    const stderrBytes = sizeOf(stderr);
    const run = {
      ...usage,
      stdout: Buffer.alloc(0),
      stdoutBytes,
      stderr: program.stderr(readTo, stderrBytes),
      stderrBytes,
    };
    if (!usage.wasDiskFull) files.probeSpace();
    requireSpace(run);
    return run;
  } finally {
    clearTimeout(timer);
    files.dispose();
  }
}
