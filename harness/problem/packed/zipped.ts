// A problem in a zip. The zip library reads only asynchronously, and formats only synchronously.

import { InputError, JudgeError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { runOwnProgramSync } from '../../sandbox/own-program.ts';
import type { UnpackOutcome } from '../../system/zip/unpack.ts';
import { Unpacking, unpackingOf } from './unpacked.ts';

export const isZipName = (file: string): boolean => /\.(zip|kpp)$/i.test(file);

function finish(file: string, unpacking: Unpacking, outcome: UnpackOutcome): Unpacking {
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

/** Leaves `unzipSync` nothing to wait for, until what this gives is called. */
export async function unzip(file: string): Promise<() => void> {
  const known = unpackingOf(file);
  if (known) return known.hold();
  const { unpack } = await import('../../system/zip/unpack.ts');
  const unpacking = new Unpacking(file);
  const outcome = await unpack(file, unpacking.folder);
  // Another call may have got there first, and be reading its own folder.
  const first = unpackingOf(file);
  if (first) unpacking.discard();
  return (first ?? finish(file, unpacking, outcome)).hold();
}

/** Gives the folder. Unless `unzip` has been awaited, this waits for a process that does the same. */
export function unzipSync(file: string): string {
  const known = unpackingOf(file);
  if (known) return known.folder;
  const unpacking = new Unpacking(file);
  const run = runOwnProgramSync('unpack.cjs', [file, unpacking.folder]);
  if ('stdout' in run) return finish(file, unpacking, JSON.parse(run.stdout)).holdUntilExit();
  unpacking.discard();
  throw new JudgeError('judge-failed', phrase`Cannot unpack ${thePath(file)}: ${run.failure}.`);
}
