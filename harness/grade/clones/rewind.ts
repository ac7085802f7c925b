// A student's submission as it stood at their deadline. It is read from the history, and the clone is left as it is.
import { isDeepStrictEqual } from 'node:util';
import type { Languages } from '../../compile/languages/table.ts';
import { listed, plural } from '../../model/text.ts';
import type { Item } from '../../system/zip/item.ts';
import { EntryChoices } from '../intake/entry-choices.ts';
import { type Commit, latestOf, UnreadableHistory } from '../intake/git-history.ts';
import { GIT_SOURCE } from '../intake/git-time.ts';
import { timingOf } from '../intake/hand-in-time.ts';
import { readSubmission } from '../intake/read-submission.ts';
import type { Clone, StudentSubmission } from '../intake/submission.ts';
import { commitItem } from './commit-items.ts';
import { lastCommitBy } from './deadline.ts';

export const UNSHALLOW = 'Run "git fetch --unshallow" in the clone, and grade again.';

const shortId = ({ id }: Commit): string => id.slice(0, 7);

/** Whether all that judging could look at is the same. */
export function isSameWork(left: StudentSubmission | undefined, right: StudentSubmission): boolean {
  const filesOf = ({ project }: StudentSubmission): unknown =>
    project && new Map(project.files.map(({ path, raw }) => [path, raw]));
  return left !== undefined && right.project !== undefined && isDeepStrictEqual(filesOf(left), filesOf(right));
}

interface RewoundClone {
  item: Item;
  commit: Commit;
  notes: string[];
}

async function rewindClone(clone: Clone, lastMoment: number): Promise<RewoundClone | undefined> {
  const { history, folder, files } = clone;
  const found = await lastCommitBy(history, lastMoment);
  if (!found) return undefined;
  const { commit, unmerged } = found;
  const entries = await history.tree(commit);
  const isFilled = (submodule: string): boolean =>
    [...files.values()].some(({ path }) => path.startsWith(`${submodule}/`));
  const submodule = entries.find(({ kind, path }) => kind === 'submodule' && isFilled(path));
  if (submodule) throw new UnreadableHistory(`${submodule.path} is a submodule, whose files are not in the history`);
  const notes = [];
  if (unmerged.length > 0)
    notes.push(
      `Left out, as merged only after the deadline: ${plural(unmerged.length, 'commit')} made in time (${listed(unmerged.map(shortId))}).`,
    );
  return { item: commitItem(history, entries, folder), commit, notes };
}

export async function rewind(
  submission: StudentSubmission,
  lastMoment: number,
  { languages, signal }: { languages: Languages; signal: AbortSignal },
): Promise<StudentSubmission> {
  const { project, files, scripts = [], versions, status, clones = [], fileNotes = [], ...particulars } = submission;
  const kept = submission.notes.filter((note) => !fileNotes.includes(note));
  const unjudged = (why: StudentSubmission['status'], note: string): StudentSubmission => ({
    ...particulars,
    status: why,
    notes: [note, ...submission.notes],
  });
  try {
    if (clones.length === 0) throw new UnreadableHistory('no git history was read');
    const outside = scripts.filter((path) => !clones.some((clone) => clone.files.has(path)));
    if (outside.length > 0) throw new UnreadableHistory(`no repository holds ${listed(outside)}`);
    const rewound: RewoundClone[] = [];
    for (const clone of clones) {
      const earlier = await rewindClone(clone, lastMoment);
      if (earlier) rewound.push(earlier);
      else if (clone.history.cutOffAt().length > 0)
        return unjudged('unreadable', `The clone is shallow, and does not go back to the deadline. ${UNSHALLOW}`);
      else
        return unjudged(
          'none-in-time',
          `${clone.folder || 'The clone'} has no commit from before the deadline. Give a score, or an extension under due, in the adjustments.`,
        );
    }
    const { student } = submission;
    const handIn = { student, items: rewound.map(({ item }) => item), notes: rewound.flatMap(({ notes }) => notes) };
    const read = await readSubmission(handIn, {
      languages,
      signal,
      layout: 'plain',
      choices: new EntryChoices([], []),
    });
    // A platform's time is that of the last push, which is not what is graded.
    const { submitted } = timingOf(latestOf(rewound.map(({ commit }) => commit))?.time ?? '', GIT_SOURCE);
    const gradedAt = isSameWork(submission, read)
      ? []
      : rewound.map(
          ({ commit }) => `Graded at the commit ${shortId(commit)}, of ${commit.time}. The clone has changed since.`,
        );
    return {
      ...particulars,
      ...read,
      submitted,
      hasUnreadTime: undefined,
      notes: [...gradedAt, ...kept, ...read.notes],
    };
  } catch (error) {
    if (!(error instanceof UnreadableHistory)) throw error;
    return unjudged('unreadable', `The work cannot be read as it was at the deadline: ${error.message}.`);
  }
}
