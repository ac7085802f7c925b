// A problem that comes as one file is written out into a temporary folder, which lasts until nothing holds it.

import { statSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { showAs, stopShowing } from '../../system/files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../system/temporary.ts';

/** The latest version of each file. */
const written = new Map<string, Unpacking>();

function stampOf(file: string): string {
  const { size, ctimeMs } = statSync(file);
  return `${size} ${ctimeMs}`;
}

/** Nothing if it has not been written out, or has changed since. */
export function unpackingOf(file: string): Unpacking | undefined {
  const known = written.get(file);
  return known?.stamp === stampOf(file) ? known : undefined;
}

/** One attempt to write a file out into `folder`. */
export class Unpacking {
  readonly folder: string;
  readonly stamp: string;
  readonly #file: string;
  readonly #parent: string;
  #holders = 0;

  constructor(file: string) {
    this.#file = file;
    this.stamp = stampOf(file);
    this.#parent = makeTemporaryFolder();
    this.folder = join(this.#parent, parse(file).name.replace(/^\.+/, '') || basename(file));
  }

  /** `inside` is the folder's path inside the file, for messages. */
  keep(inside = ''): this {
    showAs(this.folder, this.#file + inside);
    written.set(this.#file, this);
    return this;
  }

  /** Gives the way to let go, which is to be called once. The folder goes with its last holder. */
  hold(): () => void {
    this.#holders++;
    return () => {
      if (--this.#holders === 0) this.discard();
    };
  }

  /** For a reader that never says when it is done. */
  holdUntilExit(): string {
    this.hold();
    return this.folder;
  }

  discard(): void {
    if (written.get(this.#file) === this) written.delete(this.#file);
    stopShowing(this.folder);
    removeTemporaryFolder(this.#parent);
  }
}

/** Written again only if the file has changed. */
export function unpacked(file: string, write: (folder: string) => void): string {
  const known = unpackingOf(file);
  if (known) return known.folder;
  const unpacking = new Unpacking(file);
  try {
    write(unpacking.folder);
  } catch (error) {
    unpacking.discard();
    throw error;
  }
  return unpacking.keep().holdUntilExit();
}
