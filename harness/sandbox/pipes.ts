import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';

const { O_RDONLY, O_WRONLY, O_RDWR } = constants;

export type Pipe = { read: number; write: number };

/** Real pipes, which Node cannot make by itself: /dev/stdin does not open on its sockets. */
export async function makePipes(count: number): Promise<Pipe[]> {
  const folder = makeTemporaryFolder();
  try {
    const paths = Array.from({ length: count }, (_, index) => join(folder, String(index)));
    const made = await execa('mkfifo', paths, { reject: false });
    if (made.failed) throw new JudgeError('Cannot make a pipe. Is the mkfifo command on PATH?');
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
  }

  /** For when the program has ended. It asks the pipe itself, since macOS never reports that a FIFO's writer has gone. */
  drain(): void {
    this.resume();
    while (this.read() !== null);
    for (const chunk = Buffer.allocUnsafe(1 << 16); !this.destroyed; ) {
      let length = 0;
      try {
        length = readSync(this.#descriptor, chunk);
      } catch {
        // Empty, and held open by a process that the program left behind.
      }
      if (length === 0) this.destroy();
      else this.emit('data', Buffer.from(chunk.subarray(0, length)));
    }
  }
}
