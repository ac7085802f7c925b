// Installed files that a build depends on, known by their size and time.

import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import { digestOf, filesAt, statOf } from '../../system/files.ts';
import { quietly } from '../../system/quietly.ts';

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

/** A file or folder, and how many levels of it count. */
export type LibraryFolder = [path: string, depth: number];

/** Past this, we cannot tell whether anything has changed. */
const MOST_FILES = 200_000;

/** By size and time. Python writes a __pycache__ whenever it likes. */
function stampsUnder(path: string, depth: number, stamps: string[]): void {
  const stats = statOf(path);
  if (stats?.isFile()) stamps.push(`${path} ${stats.size} ${stats.mtimeMs}`);
  else if (stats) stamps.push(path);
  if (depth === 0 || stamps.length > MOST_FILES || !stats?.isDirectory()) return;
  for (const name of quietly(() => readdirSync(path).sort()) ?? [])
    if (name !== '__pycache__') stampsUnder(path + sep + name, depth - 1, stamps);
}

export function digestOfLibraries(libraries: LibraryFolder[]): string {
  const stamps: string[] = [];
  for (const [path, depth] of libraries) if (isAbsolute(path)) stampsUnder(path, depth, stamps);
  return stamps.length > MOST_FILES ? randomUUID() : digestOf(stamps);
}
