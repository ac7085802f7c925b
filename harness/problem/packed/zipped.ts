// A problem in a zip. The zip library reads only asynchronously, and formats only synchronously.

import { InputError, JudgeError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { runOwnProgramSync } from '../../sandbox/own-program.ts';
import type { UnpackOutcome } from '../../system/zip/unpack.ts';
import { Unpacking, unpackedFolderOf } from './unpacked.ts';

export const isZipName = (file: string): boolean => /\.(zip|kpp)$/i.test(file);

function finish(file: string, unpacking: Unpacking, outcome: UnpackOutcome): string {
  if ('wrappers' in outcome) return unpacking.keep(outcome.wrappers);
  unpacking.discard();
  if (outcome.lacksSpace)
    throw new JudgeError(
      'storage-failed',
      phrase`Cannot unpack ${thePath(file)}: ${outcome.fault}. Free some space, or set TMPDIR.`,
    );
  throw new InputError(
    'bad-file',
    phrase`Cannot read ${thePath(file)}: ${outcome.fault.replace(/\.$/, '')}.`,
    'Download it again, or unpack it yourself and give the folder.',
  );
}

/** Leaves `unzipSync` nothing to wait for. */
export async function unzip(file: string): Promise<void> {
  if (unpackedFolderOf(file)) return;
  const { unpack } = await import('../../system/zip/unpack.ts');
  const unpacking = new Unpacking(file);
  const outcome = await unpack(file, unpacking.folder);
  // Another call may have got there first, and be reading its own folder.
  if (unpackedFolderOf(file)) unpacking.discard();
  else finish(file, unpacking, outcome);
}

/** Gives the folder. Unless `unzip` has been awaited, this waits for a process that does the same. */
export function unzipSync(file: string): string {
  const known = unpackedFolderOf(file);
  if (known) return known;
  const unpacking = new Unpacking(file);
  const run = runOwnProgramSync('unpack.cjs', [file, unpacking.folder]);
  if ('stdout' in run) return finish(file, unpacking, JSON.parse(run.stdout));
  unpacking.discard();
  throw new JudgeError('judge-failed', phrase`Cannot unpack ${thePath(file)}: ${run.failure}.`);
}
