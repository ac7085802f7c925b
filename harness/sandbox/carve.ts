import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, statOf } from '../system/files.ts';

function around(granted: string, secrets: string[]): string[] {
  const within = secrets.filter((secret) => isInside(granted, secret));
  if (within.length === 0) return [granted];
  if (within.includes(granted)) return [];
  const entries = readdirSync(granted, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
  return entries.flatMap(({ name }) => around(join(granted, name), within));
}

/** Landlock can only grant, so a folder that holds a secret is replaced by everything beside the way to it. */
export function carveOut(granted: string[], secrets: string[]): string[] {
  const real = secrets.filter(statOf).map((secret) => realpathSync(secret));
  return granted.flatMap((path) => around(path, real));
}
