import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError, JudgeError, messageOf } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { askTool } from '../../sandbox/ask-tool.ts';
import { lacksSpace } from '../../system/temporary.ts';
import type { FileItem, FolderItem } from '../../system/zip/item.ts';
import { MAX_ZIP_ENTRIES } from '../../system/zip/limits.ts';
import { type HandInTiming, timingOf } from './hand-in-time.ts';
import { MAX_HISTORY_MIB } from './limits.ts';

export const GIT_SOURCE = 'the last git commit';
export const NO_GIT_TIME = 'No hand-in time was taken from git';

/** Commits and branches alone: no config, hook or pointer to another folder. */
const HISTORY =
  /^(HEAD|packed-refs|shallow|refs\/heads\/[^\\:]+|objects\/([\da-f]{2}\/[\da-f]+|pack\/[\w-]+\.(pack|idx)))$/;
const HISTORY_FOLDER = /^(refs|objects)(\/|$)/;

export async function requireGit(): Promise<void> {
  if (await askTool('git', ['--version'])) return;
  throw new InputError(
    'missing-tool',
    phrase`${theOption('gitTimes')} needs git, which was not found.`,
    phrase`Install git, or leave out ${theOption('gitTimes')}.`,
  );
}

function* historyIn(folder: FolderItem, above = ''): Generator<[path: string, file: FileItem]> {
  for (const item of folder.list()) {
    const path = above + item.name;
    if (item.kind === 'file' && HISTORY.test(path)) yield [path, item];
    else if (item.kind === 'folder' && HISTORY_FOLDER.test(path)) yield* historyIn(item, `${path}/`);
  }
}

/** Git runs what a repository's config names, even to show a commit. So it sees only a copy of the history. */
async function lastCommitTime(repository: FolderItem): Promise<string> {
  const copy = mkdtempSync(join(tmpdir(), 'tiltyard-git-'));
  try {
    mkdirSync(join(copy, 'refs'));
    let [count, bytes] = [0, 0];
    for (const [path, file] of historyIn(repository)) {
      bytes += file.size;
      if (++count > MAX_ZIP_ENTRIES || bytes > MAX_HISTORY_MIB * MIB) throw new Error('the repository is too large');
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      writeFileSync(join(copy, path), await file.read());
    }
    const time = await askTool('git', [`--git-dir=${copy}`, 'log', '--no-walk', '--no-show-signature', '--format=%cI']);
    if (!time) throw new Error('git finds no commit in the repository');
    return time;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** The time of the last commit, from a student's `.git` folders. */
export async function gitTiming(repositories: FolderItem[]): Promise<HandInTiming> {
  try {
    const times: string[] = [];
    for (const repository of repositories) times.push(await lastCommitTime(repository));
    const latest = times.sort((left, right) => Date.parse(left) - Date.parse(right)).at(-1);
    if (!latest) throw new Error('there is no .git folder');
    return timingOf(latest, GIT_SOURCE);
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
