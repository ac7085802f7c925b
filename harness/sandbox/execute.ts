import { appendFileSync, closeSync, fstatSync } from 'node:fs';
import { JudgeError } from '../model/errors.ts';
import { makePipes, type Pipe, PipeReader } from './pipes.ts';
import { type PlacedFile, PrivateFiles, readRange, readTail, sizeOf } from './private-files.ts';
import type { Child, Command, ProcessLimits, Sandbox, Usage } from './sandbox.ts';

export interface Job {
  command: Command;
  limits: ProcessLimits;
  input?: Uint8Array | string;
  /** To be found in its working folder. */
  files?: PlacedFile[];
  /** Opening /dev/stdout again would empty a file, so its stdout is a pipe, at the cost of a little time. */
  mayReopenStdout?: boolean;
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

async function relayed(child: Child, pipe: Pipe, file: number, { outputBytes }: ProcessLimits): Promise<Usage> {
  closeSync(pipe.write);
  let wasDiskFull = false;
  const reader = new PipeReader(pipe.read).on('data', (bytes: Buffer) => {
    try {
      if (sizeOf(file) <= outputBytes) return appendFileSync(file, bytes);
    } catch {
      wasDiskFull = true;
    }
    child.stop();
  });
  const usage = await child.ended.finally(() => reader.drain());
  return wasDiskFull ? { ...usage, wasDiskFull } : usage;
}

/** Runs one program to its end, in a fresh process. */
export async function execute(sandbox: Sandbox, job: Job): Promise<Execution> {
  const { command, limits, input = '', signal } = job;
  signal?.throwIfAborted();
  const files = new PrivateFiles();
  try {
    files.place(job.files);
    const [stdin, stdout, stderr] = [files.holding(input), files.empty(), files.empty()];
    const [pipe] = job.mayReopenStdout && process.platform !== 'win32' ? await makePipes(1) : [];
    const started = Date.now();
    const child = sandbox.launch({
      command,
      limits,
      stdio: [stdin, pipe?.write ?? stdout, stderr],
      scratch: files.scratch,
      signal,
    });
    const usage = await (pipe ? relayed(child, pipe, stdout, limits) : child.ended).finally(() =>
      signal?.throwIfAborted(),
    );
    if (usage.wasDiskFull)
      throw new JudgeError('The temporary disk has no space left. Free some space, or set TMPDIR.');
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
