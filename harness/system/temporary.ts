import { mkdtempSync, realpathSync, rmSync, statfsSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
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
    throw new JudgeError(
      'storage-failed',
      `Cannot make a temporary folder: ${messageOf(error)}. Free some space, or set TMPDIR.`,
    );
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

/** Whether a write failed for want of room, which says nothing about what was written. */
export const lacksSpace = (error: unknown): boolean => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(Object(error).code);

let timesFull = 0;

/** A run during which this has grown may have lost a write, even if there is room again by its end. */
export const timesFoundFull = (): number => timesFull;

export function noteFull(): void {
  timesFull++;
}

/** For just before space in this folder is freed, which would hide that the temporary disk had none. */
export function noteIfFull(folder: string): void {
  quietly(() => {
    const { blocks, bavail, bfree, files, ffree } = statfsSync(folder);
    const isFull = (blocks > 0 && (process.geteuid?.() === 0 ? bfree : bavail) === 0) || (files > 0 && ffree === 0);
    if (isFull && statSync(folder).dev === statSync(tmpdir()).dev) noteFull();
  });
}

export function removeTemporaryFolder(folder: string): void {
  noteIfFull(dirname(folder));
  live.delete(folder);
  if (live.size === 0) process.off('exit', removeAll);
  // An unconfined program can lock its own folder; that must not cost anyone a verdict.
  quietly(() => rmSync(folder, { recursive: true, force: true, maxRetries: 2 }));
}
