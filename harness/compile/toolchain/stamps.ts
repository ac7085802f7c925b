// Installed files that a build depends on, known by their size and time.

import { join } from 'node:path';
import { allNamesIn, isFolder, pathsUnder, statOf } from '../../system/files.ts';

export type Stamps = [file: string, stamp: string][];

function stampOf(file: string): string {
  const stats = statOf(file);
  return `${stats?.size} ${stats?.mtimeMs}`;
}

/** A folder stands for all of its files. */
export function stampsOf(paths: string[]): Stamps {
  const files = paths.flatMap((path) =>
    isFolder(path) ? pathsUnder(path, allNamesIn).map((name) => join(path, name)) : path,
  );
  return files.map((file) => [file, stampOf(file)]);
}

export const areUnchanged = (stamps: Stamps): boolean => stamps.every(([file, stamp]) => stampOf(file) === stamp);
