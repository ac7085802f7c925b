// What is built once for each toolchain and kept. It comes from a source of our own, so no submission has a hand in it.

import { memo } from '../../model/collections.ts';
import type { CachedPath } from '../../system/cache/cached-path.ts';
import { isCacheWritable } from '../../system/cache/store.ts';
import type { SourceFile } from '../source.ts';
import type { Build } from './build.ts';

interface Keeping {
  cached: CachedPath;
  file: SourceFile;
  /** Builds the file, and writes what is to be kept. */
  make(build: Build): Promise<void>;
  isCurrent?(): boolean;
}

const making = new Map<string, Promise<boolean>>();

/** With the toolchain and settings of `other`. */
export async function inOwnBuild(other: Build, file: SourceFile, work: (build: Build) => Promise<void>): Promise<void> {
  const build = other.another({ name: file.key, files: [file] });
  try {
    build.write();
    await work(build);
  } finally {
    build.stage.dispose();
  }
}

/** The kept folder. Nothing if it cannot be made, and then it is not tried again. */
export async function builtOnce(other: Build, { cached, file, make, isCurrent }: Keeping): Promise<string | undefined> {
  const isKept = (): boolean => cached.use() && (isCurrent?.() ?? true);
  if (isKept()) return cached.path;
  if (!isCacheWritable()) return undefined;
  // Another call's attempt may be cancelled, which is no failure of this one.
  const isMade = await memo(making, cached.path, () => inOwnBuild(other, file, make).then(isKept)).catch(() => false);
  other.signal?.throwIfAborted();
  if (isMade) making.delete(cached.path);
  return isMade ? cached.path : undefined;
}
