import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { messageOf } from '../model/errors.ts';
import { EXIT } from './exit.ts';
import { warn } from './screen.ts';

/** Node's stream for a file ignores a short write. The command goes on, so that its reports are still written. */
function writeFully(stream: Writable, descriptor: number, name: string): void {
  let hasFailed = false;
  stream._write = (chunk: Buffer, _encoding, done) => {
    try {
      if (!hasFailed) writeFileSync(descriptor, chunk);
    } catch (error) {
      hasFailed = true;
      process.on('exit', () => {
        warn(`The judge failed. What it wrote to ${name} is cut short: ${messageOf(error)}. Free some space.`);
        process.exitCode = EXIT.judgeFailed;
      });
    }
    done();
  };
}

/** Output that is redirected to a file arrives whole, or the command fails. */
export function watchOutput(): void {
  for (const name of ['stdout', 'stderr'] as const) {
    const { fd } = process[name];
    // A reader such as `head` may leave early; the run and its report go on.
    const stream: Writable = process[name].on('error', () => {});
    if (!(stream instanceof Socket)) writeFully(stream, fd, name);
  }
}
