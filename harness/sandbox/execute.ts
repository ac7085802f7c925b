import { fstatSync } from 'node:fs';
import { type PlacedFile, PrivateFiles, readRange, readTail, sizeOf } from './private-files.ts';
import type { Command, ProcessLimits, Sandbox, Usage } from './sandbox.ts';

export interface Job {
  command: Command;
  limits: ProcessLimits;
  input?: Uint8Array | string;
  /** To be found in its working folder. */
  files?: PlacedFile[];
  signal?: AbortSignal;
}

export interface Execution extends Usage {
  /** Empty if it is over the output limit. */
  stdout: Buffer;
  stdoutBytes: number;
  /** Only its end. */
  stderr: string;
  stderrBytes: number;
  /** It was still writing to its larger stream when it was stopped. */
  wasPrinting?: boolean;
}

/** Runs one program to its end, in a fresh process. */
export async function execute(sandbox: Sandbox, job: Job): Promise<Execution> {
  const { command, limits, input = '', signal } = job;
  signal?.throwIfAborted();
  const files = new PrivateFiles();
  try {
    files.place(job.files);
    const [stdin, stdout, stderr] = [files.holding(input), files.empty(), files.empty()];
    const started = Date.now();
    const child = sandbox.launch({ command, limits, stdio: [stdin, stdout, stderr], scratch: files.scratch, signal });
    const usage = await child.ended.finally(() => signal?.throwIfAborted());
    files.requireSpace();
    const stdoutBytes = sizeOf(stdout);
    return {
      ...usage,
      stdout: readRange(stdout, 0, stdoutBytes > limits.outputBytes ? 0 : stdoutBytes),
      stdoutBytes,
      stderr: readTail(stderr),
      stderrBytes: sizeOf(stderr),
      wasPrinting:
        usage.stoppedFor &&
        fstatSync(stdoutBytes >= sizeOf(stderr) ? stdout : stderr).mtimeMs > started + 0.8 * usage.wallMs,
    };
  } finally {
    files.dispose();
  }
}
