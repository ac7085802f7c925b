import { existsSync } from 'node:fs';
import { entryPath, LEASE_MS, markUsed, type PathSection, removeEntry, writeEntry } from './store.ts';

const held = new Set<string>();

/** A file or a folder in the cache folder, for a process to open. `name` changes with all that it depends on. */
export class CachedPath {
  readonly path: string;

  constructor(section: PathSection, name: string) {
    this.path = entryPath(section, name);
  }

  /** Whether it is there. If so, no trim takes it for an hour. */
  use(): boolean {
    markUsed(this.path);
    return existsSync(this.path);
  }

  /** No trim takes it while this process lives. */
  hold(): void {
    if (!held.has(this.path)) setInterval(markUsed, LEASE_MS / 4, this.path).unref();
    held.add(this.path);
  }

  /** Whether what `make` wrote at `draft` was kept. A file replaces an earlier one, and a folder does not. */
  write(make: (draft: string) => void): boolean {
    return writeEntry(this.path, make);
  }

  remove(): void {
    removeEntry(this.path);
  }
}
