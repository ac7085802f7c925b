import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { quietly } from './quietly.ts';

export function cacheFolder(...path: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tiltyard', ...path);
}

/** What an earlier command kept as JSON, if it is still there and whole. */
export function recall<T>(file: string): T | undefined {
  return quietly(() => JSON.parse(readFileSync(file, 'utf8')));
}
