import { setImmediate } from 'node:timers/promises';
import type { ZipFile } from 'yauzl';
import { Languages } from '../../compile/languages/table.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { encodingNamed } from '../../system/encoding.ts';
import { isFile, isFolder } from '../../system/files.ts';
import { makeTemporaryFolder } from '../../system/temporary.ts';
import type { Item, ListingRules } from '../../system/zip/item.ts';
import { listZip, openZip } from '../../system/zip/zip.ts';
import type { Roster } from '../roster/roster.ts';
import { withTeamsSpread } from '../roster/teams.ts';
import { findClassLevel } from './class-level.ts';
import { diskFolder } from './disk.ts';
import { EntryChoices } from './entry-choices.ts';
import { requireGit } from './git-time.ts';
import { type ClassLayout, requireLayout } from './layout.ts';
import { MAX_CLASS_ZIP_ENTRIES, MAX_STUDENTS } from './limits.ts';
import { readSubmission } from './read-submission.ts';
import { sortByStudent } from './sort-by-student.ts';
import type { StudentSubmission } from './submission.ts';

export interface ReadClassOptions extends ListingRules {
  /** In place of the guess about wrappers and platforms. */
  layout?: ClassLayout;
  /** Whether the work is groups' or each student's own, where the names leave that open. */
  teams?: boolean;
  /** It may show who is in which group. */
  roster?: Roster;
  languages?: Languages;
  /** `<student id>=<path>` settles one student; a bare file name is preferred for everyone who has it. */
  entries?: string[];
  /** With `gitTimes`, where the histories are copied to. Otherwise they last until the process ends. */
  historyFolder?: string;
  /** Aborting rejects with the signal's reason: part of a class must not pass for all of it. */
  signal?: AbortSignal;
}

export interface ClassSubmissions {
  submissions: StudentSubmission[];
  warnings: string[];
}

const WHAT_TO_GIVE = "Give the course platform's zip, or a folder with one file, folder or zip per student.";

async function openClass(path: string, listing: ListingRules): Promise<{ top: Item[]; zip?: ZipFile }> {
  if (!isFile(path) && !isFolder(path))
    throw new InputError('not-found', phrase`${thePath(path)} does not exist.`, WHAT_TO_GIVE);
  let zip: ZipFile | undefined;
  try {
    if (isFolder(path)) return { top: diskFolder(path, listing).list() };
    zip = await openZip(path);
    return { top: await listZip(zip, { limit: MAX_CLASS_ZIP_ENTRIES, used: 0 }, { ...listing, isClass: true }), zip };
  } catch (error) {
    zip?.close();
    const usual = isFolder(path)
      ? 'Check its permissions.'
      : 'Download the zip again, or unpack it and give the folder.';
    const fix = error instanceof InputError ? error.wording.fix : usual;
    throw new InputError(
      'bad-file',
      phrase`Cannot read ${thePath(path)}: ${messageOf(error).replace(/\.$/, '')}.`,
      fix,
    );
  }
}

/** One submission for every student in a folder or zip, however little of it can be used. */
export async function readClass(path: string, options: ReadClassOptions = {}): Promise<ClassSubmissions> {
  const { languages = new Languages(), encoding, layout, gitTimes, teams, roster, signal } = options;
  if (encoding !== undefined) encodingNamed(encoding);
  if (layout !== undefined) requireLayout(layout);
  if (gitTimes) await requireGit();
  const historyFolder = gitTimes ? (options.historyFolder ?? makeTemporaryFolder()) : undefined;
  const search = { languages, encoding, layout, gitTimes };
  const { top, zip } = await openClass(path, search);
  try {
    const level = await findClassLevel(top, search, path);
    const groupNames = roster?.students.flatMap(({ groups }) => groups);
    const { handIns: sorted, warnings } = await sortByStudent(level.items, languages, { layout, teams, groupNames });
    const handIns = roster ? withTeamsSpread(sorted, roster, teams) : sorted;
    if (handIns.length === 0)
      throw new InputError('bad-file', phrase`${thePath(path)} holds no submissions.`, WHAT_TO_GIVE);
    if (handIns.length > MAX_STUDENTS) {
      throw new InputError(
        'too-large',
        phrase`${thePath(path)} holds over ${MAX_STUDENTS} students.`,
        'Grade it in parts.',
      );
    }
    const ids = handIns.map(({ student }) => student.id);
    const choices = new EntryChoices(options.entries ?? [], ids);
    const submissions: StudentSubmission[] = [];
    // One at a time, so that memory holds one student's archives at most.
    for (const handIn of handIns) {
      // Reading a folder never waits, and Ctrl-C would go unheard.
      await setImmediate();
      signal?.throwIfAborted();
      submissions.push(await readSubmission(handIn, { ...search, choices, historyFolder, signal }));
    }
    choices.checkAllUsed(submissions);
    return { submissions, warnings: [...level.warnings, ...warnings] };
  } finally {
    zip?.close();
  }
}
