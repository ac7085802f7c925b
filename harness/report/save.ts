import { randomBytes } from 'node:crypto';
import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../model/errors.ts';
import { phrase, theOption, thePath } from '../model/phrase.ts';
import { finishWrites } from '../system/journal.ts';

/** Called before judging, so that nobody waits for a report that cannot be written. */
export function prepareReportFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(
      'conflict',
      phrase`Cannot write reports to ${thePath(folder)}: ${messageOf(error)}`,
      phrase`Choose another folder with ${theOption('out')}.`,
    );
  }
  finishWrites(folder);
}

/** A path, without its extension, that sorts by time and that no other run uses. */
export function reportStem(folder: string, command: string): string {
  const time = new Date().toISOString().replace(/[-:]|\.\d+Z$/g, '');
  return join(folder, `${command}-${time}-${randomBytes(3).toString('hex')}`);
}
