import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { JudgeError, messageOf } from '../model/errors.ts';
import { makeTemporaryFolder, noteIfFull, removeTemporaryFolder } from '../system/temporary.ts';
import type { PlacedFile } from './sandbox.ts';

/**
 * One run's scratch folder and standard streams. The streams are regular files, because Node's pipes are sockets:
 * /dev/stdin does not open on those, and process.exit() drops what is still queued for them. They lose their names
 * at once, so a program can neither find test data through them nor swap them for links.
 */
export class PrivateFiles {
  readonly scratch: string;
  readonly #descriptors: number[] = [];

  constructor(parent?: string) {
    this.scratch = makeTemporaryFolder(parent);
  }

  holding(content: Uint8Array | string): number {
    return this.#open('r', content);
  }

  place(files: PlacedFile[] = []): void {
    for (const { key, content } of files) {
      try {
        mkdirSync(dirname(join(this.scratch, key)), { recursive: true });
        const mode = content.subarray(0, 2).toString() === '#!' ? 0o777 : 0o666;
        writeFileSync(join(this.scratch, key), content, { flag: 'wx', mode });
      } catch (error) {
        // Two files, or a file and a folder, may claim one name. The first keeps it.
        if (!['EEXIST', 'EISDIR', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      }
    }
  }

  empty(): number {
    return this.#open('a+', '');
  }

  /** A quota, or a disk that keeps room for itself, shows only to one who tries to write. */
  probeSpace(): void {
    this.holding('?');
  }

  dispose(): void {
    noteIfFull(dirname(this.scratch));
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
    removeTemporaryFolder(this.scratch);
  }

  #open(mode: string, content: Uint8Array | string): number {
    const file = join(dirname(this.scratch), `tiltyard-${randomUUID()}`);
    try {
      writeFileSync(file, content, { flag: 'wx', mode: 0o600 });
      const descriptor = openSync(file, mode);
      this.#descriptors.push(descriptor);
      return descriptor;
    } catch (error) {
      noteIfFull(dirname(file));
      throw new JudgeError(
        'storage-failed',
        `Cannot write a temporary file: ${messageOf(error)}. Free some space, or set TMPDIR.`,
      );
    } finally {
      rmSync(file, { force: true });
    }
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
