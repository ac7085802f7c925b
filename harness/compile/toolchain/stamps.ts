// Installed files that a build depends on, known by their size and time.

import { filesAt, statOf } from '../../system/files.ts';

export type Stamps = [file: string, stamp: string][];

function stampOf(file: string): string {
  const stats = statOf(file);
  return `${stats?.size} ${stats?.mtimeMs}`;
}

/** A folder stands for all of its files. */
export function stampsOf(paths: string[]): Stamps {
  return paths.flatMap(filesAt).map((file) => [file, stampOf(file)]);
}

export const areUnchanged = (stamps: Stamps): boolean => stamps.every(([file, stamp]) => stampOf(file) === stamp);
