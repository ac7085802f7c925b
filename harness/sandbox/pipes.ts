import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';

const POLL_MS = 50;
const { O_RDONLY, O_WRONLY, O_RDWR } = constants;

export type Pipe = { read: number; write: number };

/** Real pipes, which Node cannot make by itself: /dev/stdin does not open on its sockets. */
export async function makePipes(count: number): Promise<Pipe[]> {
  const folder = makeTemporaryFolder();
  try {
    const paths = Array.from({ length: count }, (_, index) => join(folder, String(index)));
    const made = await execa('mkfifo', paths, { reject: false });
    if (made.failed) throw new JudgeError('judge-failed', 'Cannot make a pipe. Is the mkfifo command on PATH?');
    return paths.map((path) => {
      // Holding both ends keeps the other two opens from waiting for each other.
      const both = openSync(path, O_RDWR);
      const pipe = { read: openSync(path, O_RDONLY), write: openSync(path, O_WRONLY) };
      closeSync(both);
      return pipe;
    });
  } finally {
    removeTemporaryFolder(folder);
  }
}

/** The harness's end of a pipe that a program writes to. */
export class PipeReader extends Socket {
  readonly #descriptor: number;

  constructor(descriptor: number) {
    super({ fd: descriptor, writable: false });
    this.#descriptor = descriptor;
    this.on('error', () => {});
    // macOS never reports that a FIFO's last writer has gone, but a read does show it.
    if (process.platform !== 'darwin') return;
    const polling = setInterval(() => this.#readNow(), POLL_MS);
    this.on('close', () => clearInterval(polling));
  }

  /** Hands on all that is left, for when the program has ended. It waits for no event, which may never come. */
  drain(): void {
    this.#readNow();
    this.destroy();
  }

  #readNow(): void {
    while (this.read() !== null);
    for (const chunk = Buffer.allocUnsafe(1 << 16); !this.destroyed; ) {
      let length: number;
      try {
        length = readSync(this.#descriptor, chunk);
      } catch {
        // Empty, and still open at the other end.
        return;
      }
      if (length === 0) return void this.push(null);
      this.emit('data', Buffer.from(chunk.subarray(0, length)));
    }
  }
}
