import { basename, join } from 'node:path';
import type { Languages } from '../../compile/languages/table.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import { isFile, isFolder, realPathOf } from '../../system/files.ts';
import type { FolderItem, Item } from '../../system/zip/item.ts';
import { diskFolder } from './disk.ts';
import { EntryChoices } from './entry-choices.ts';
import type { ClassSubmissions } from './read-class.ts';
import { readSubmission } from './read-submission.ts';

/** A problem's own programs are nobody's answer. But in a kit, a student's code lies among a course's tests. */
function foldersOf({ folder, casesFolder, solutionsFolder, isPublicOnly, kind }: ProblemDefinition): string[] {
  if (isPublicOnly && kind.type === 'tests') return [];
  return [folder, casesFolder, solutionsFolder].flatMap((each) => (each ? realPathOf(each) : []));
}

function without(skipped: string[], folder: FolderItem, path: string): FolderItem {
  const list = (): Item[] =>
    folder
      .list()
      .filter(({ name }) => !skipped.includes(join(path, name)))
      .map((item) => (item.kind === 'folder' ? without(skipped, item, join(path, item.name)) : item));
  return { ...folder, list };
}

/** One student's folder, zip or file, read as it would be among a class's. */
export async function readOneStudent(
  given: string,
  problems: ProblemDefinition[],
  languages: Languages,
  signal: AbortSignal,
): Promise<ClassSubmissions> {
  if (!isFolder(given) && !isFile(given))
    throw new InputError(
      'not-found',
      phrase`${thePath(given)} does not exist.`,
      'Give the folder that holds the work.',
    );
  const path = realPathOf(given);
  const name = basename(path);
  const items = isFolder(path)
    ? [without(problems.flatMap(foldersOf), diskFolder(path, {}, ''), path)]
    : diskFolder(join(path, '..'), {})
        .list()
        .filter((item) => item.name === name);
  const handIn = { student: { id: name, name, late: false }, items, notes: [] };
  const choices = new EntryChoices([], []);
  return { submissions: [await readSubmission(handIn, { languages, layout: 'plain', choices, signal })], warnings: [] };
}
