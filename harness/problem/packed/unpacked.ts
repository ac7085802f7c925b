// A problem that comes as one file is written out into a temporary folder, which lasts as long as the process.

import { statSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { showAs } from '../../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../system/temporary.ts';

const written = new Map<string, { stamp: string; folder: string }>();

function stampOf(file: string): string {
  const { size, ctimeMs } = statSync(file);
  return `${size} ${ctimeMs}`;
}

/** Nothing if it has not been written out, or has changed since. */
export function unpackedFolderOf(file: string): string | undefined {
  const known = written.get(file);
  return known?.stamp === stampOf(file) ? known.folder : undefined;
}

/** One attempt to write a file out into `folder`. */
export class Unpacking {
  readonly folder: string;
  readonly #file: string;
  readonly #stamp: string;
  readonly #parent: string;

  constructor(file: string) {
    this.#file = file;
    this.#stamp = stampOf(file);
    this.#parent = makeTemporaryFolder();
    this.folder = join(this.#parent, parse(file).name.replace(/^\.+/, '') || basename(file));
  }

  /** `inside` is the folder's path inside the file, for messages. */
  keep(inside = ''): string {
    showAs(this.folder, this.#file + inside);
    written.set(this.#file, { stamp: this.#stamp, folder: this.folder });
    return this.folder;
  }

  discard(): void {
    removeTemporaryFolder(this.#parent);
  }
}

/** Written again only if the file has changed. */
export function unpacked(file: string, write: (folder: string) => void): string {
  const known = unpackedFolderOf(file);
  if (known) return known;
  const unpacking = new Unpacking(file);
  try {
    write(unpacking.folder);
  } catch (error) {
    unpacking.discard();
    throw error;
  }
  return unpacking.keep();
}
