import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';

/**
 * One run's scratch folder and standard streams. The streams are regular files, because Node's pipes are sockets:
 * /dev/stdin does not open on those, and process.exit() drops what is still queued for them. They lose their names
 * at once, so a program can neither find test data through them nor swap them for links.
 */
export class PrivateFiles {
  readonly scratch: string = makeTemporaryFolder();
  readonly #descriptors: number[] = [];

  holding(content: Uint8Array | string): number {
    return this.#open('r', content);
  }

  empty(): number {
    return this.#open('a+', '');
  }

  dispose(): void {
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
    removeTemporaryFolder(this.scratch);
  }

  #open(mode: string, content: Uint8Array | string): number {
    const file = join(this.scratch, '.stream');
    writeFileSync(file, content, { flag: 'wx' });
    const descriptor = openSync(file, mode);
    this.#descriptors.push(descriptor);
    unlinkSync(file);
    return descriptor;
  }
}

export function sizeOf(descriptor: number): number {
  return fstatSync(descriptor).size;
}

export function readRange(descriptor: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
}

/** The end of stderr, which is where a crash is described. */
export function readTail(descriptor: number): string {
  const size = sizeOf(descriptor);
  return readRange(descriptor, Math.max(0, size - 16_384), size).toString();
}
