import { InputError, JudgeError, messageOf } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { askTool } from '../../sandbox/ask-tool.ts';
import { lacksSpace } from '../../system/temporary.ts';
import type { Repository } from './gather-files.ts';
import { GitHistory, latestOf } from './git-history.ts';
import { type HandInTiming, timingOf } from './hand-in-time.ts';
import type { Clone } from './submission.ts';

export const GIT_SOURCE = 'the last git commit';
export const NO_GIT_TIME = 'No hand-in time was taken from git';

export async function requireGit(): Promise<void> {
  if (await askTool('git', ['--version'])) return;
  throw new InputError(
    'missing-tool',
    phrase`${theOption('gitTimes')} needs git, which was not found.`,
    phrase`Install git, or leave out ${theOption('gitTimes')}.`,
  );
}

/** A student's clones, copied into `historyFolder`. The last commit's time stands until the graded files are known. */
export async function readClones(
  repositories: Repository[],
  historyFolder: string,
): Promise<HandInTiming & { clones?: Clone[] }> {
  try {
    const clones: Clone[] = [];
    for (const { git, folder, files } of repositories) {
      const history = await GitHistory.copyOf(git, historyFolder);
      clones.push({ history, commit: await history.head(), folder, files });
    }
    const latest = latestOf(clones.map(({ commit }) => commit));
    if (!latest) throw new Error('there is no .git folder');
    return { ...timingOf(latest.time, GIT_SOURCE), clones };
  } catch (error) {
    if (lacksSpace(error))
      throw new JudgeError(
        'storage-failed',
        `Cannot copy a git history: ${messageOf(error)}. Free some space, or set TMPDIR.`,
      );
    // The system's message ends with a path on the teacher's machine.
    return { hasUnreadTime: true, notes: [`${NO_GIT_TIME}: ${messageOf(error).replace(/, \w+ '.*/s, '')}.`] };
  }
}
