// On a full disk a program's writes fail, which must not pass for its own mistake.

import { readFileSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { JudgeError } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { quietly } from '../system/quietly.ts';
import { noteFull, timesFoundFull } from '../system/temporary.ts';
import type { Finished, ProcessLimits } from './sandbox.ts';

type WriteOutcome = Pick<Finished, 'wasDiskFull' | 'signal' | 'exitCode' | 'stderr' | 'stdoutBytes' | 'stderrBytes'>;

const TOO_LARGE = /file too large|file size limit exceeded|EFBIG/i;

let mostFileBytes: number | undefined;

/** What `ulimit -f` allows this process, and so its programs. */
function fileSizeLimit(): number {
  mostFileBytes ??=
    Number(quietly(() => /^Max file size +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1])) ||
    Number.POSITIVE_INFINITY;
  return mostFileBytes;
}

function metFileSizeLimit(run: WriteOutcome, { outputBytes }: ProcessLimits): boolean {
  if (fileSizeLimit() > outputBytes) return false;
  const wasRefused = run.signal === 'SIGXFSZ' || (run.exitCode !== 0 && TOO_LARGE.test(run.stderr));
  return wasRefused || Math.max(run.stdoutBytes, run.stderrBytes) >= fileSizeLimit();
}

/** A neighbour could then fill the temporary disk and free it again, with nobody looking in between. */
export function isSpaceTight({ scratchMiB, scratchEntries }: Record<'scratchMiB' | 'scratchEntries', number>): boolean {
  const disk = quietly(() => statfsSync(tmpdir()));
  if (!disk) return false;
  const lacksBytes = disk.blocks > 0 && disk.bavail * disk.bsize < 2 * scratchMiB * MIB;
  return lacksBytes || (disk.files > 0 && disk.ffree < 2 * scratchEntries);
}

/** Called before a run. What it gives is called after, and throws if the machine may have refused the program a write. */
export function watchSpace(limits: ProcessLimits): (run: WriteOutcome) => void {
  const before = timesFoundFull();
  return (run) => {
    if (run.wasDiskFull) noteFull();
    if (timesFoundFull() > before)
      throw new JudgeError('storage-failed', 'The temporary disk has no space left. Free some space, or set TMPDIR.');
    if (metFileSizeLimit(run, limits))
      throw new JudgeError(
        'storage-failed',
        `This account's files may have only ${fileSizeLimit()} bytes. Raise "ulimit -f".`,
      );
  };
}
