import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { quietly } from './quietly.ts';

export function cacheFolder(...path: string[]): string {
  return resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tiltyard', ...path);
}

/** What an earlier command kept as JSON, if it is still there and whole. */
export function recall<T>(file: string): T | undefined {
  return quietly(() => JSON.parse(readFileSync(file, 'utf8')));
}

/** Marks an entry as used just now, which puts it last in line for `trimCache`. */
export function touch(path: string): void {
  quietly(() => utimesSync(path, new Date(), new Date()));
}

/** Removes the entries of a folder that were used longest ago, until the rest fit. A subfolder counts as no bytes. */
export function trimCache(folder: string, most: { entries: number; bytes?: number }): void {
  const entries = (quietly(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const stats = quietly(() => statSync(join(folder, name)));
    return stats ? { path: join(folder, name), stats } : [];
  });
  let bytes = 0;
  for (const [at, { path, stats }] of entries
    .sort((left, right) => right.stats.mtimeMs - left.stats.mtimeMs)
    .entries()) {
    bytes += stats.size;
    if (at >= most.entries || bytes > (most.bytes ?? Number.POSITIVE_INFINITY))
      quietly(() => rmSync(path, { recursive: true, force: true }));
  }
}
