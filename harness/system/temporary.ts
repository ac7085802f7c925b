import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JudgeError, messageOf } from '../model/errors.ts';
import { quietly } from './quietly.ts';

const live = new Set<string>();

function removeAll(): void {
  for (const folder of live) removeTemporaryFolder(folder);
}

function making<T>(make: () => T): T {
  try {
    return make();
  } catch (error) {
    throw new JudgeError(`Cannot make a temporary folder: ${messageOf(error)}. Free some space, or set TMPDIR.`);
  }
}

/** The real path of the system's folder for temporary files. */
export function temporaryRoot(): string {
  return making(() => realpathSync(tmpdir()));
}

/** A folder that only this user can enter. It goes when the process exits, if not before. */
export function makeTemporaryFolder(parent = temporaryRoot()): string {
  const folder = making(() => mkdtempSync(join(parent, 'tiltyard-')));
  if (live.size === 0) process.on('exit', removeAll);
  live.add(folder);
  return folder;
}

export function removeTemporaryFolder(folder: string): void {
  live.delete(folder);
  if (live.size === 0) process.off('exit', removeAll);
  // An unconfined program can lock its own folder; that must not cost anyone a verdict.
  quietly(() => rmSync(folder, { recursive: true, force: true, maxRetries: 2 }));
}
