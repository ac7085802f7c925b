// Cases that lie near those that are judged. They are looked for only to be named.

import { join } from 'node:path';
import { isInBuiltInLanguage } from '../../compile/languages/file-facts.ts';
import { isFile, namesIn, shownPath } from '../../system/files.ts';
import { quietly } from '../../system/quietly.ts';
import { readCasePath } from './case-words.ts';
import { type FolderContents, listFiles } from './list-files.ts';
import { isPair, pairUp, partsOf } from './pair-up.ts';

export const CASES_FOLDER = /^(tests?|(test)?[-_ ]?(cases?|data)|samples?|examples?|io|regression|secret|hidden)$/i;
/** Of one case, or of a group. */
const NUMBERED_FOLDER = /^(t|tc|test|(test)?[-_ ]?case|sample|example|subtask|group|batch)?[-_ ]?\d+$/i;

const holdsProgram = (folder: string): boolean =>
  quietly(() => namesIn(folder).some((name) => isInBuiltInLanguage(name))) ?? true;

/** Any other folder may be another problem's, or hold all of the user's files. */
export const isNamedForCases = (home: string, name: string): boolean =>
  CASES_FOLDER.test(name) ||
  readCasePath(`${name}/1`)?.side !== undefined ||
  (NUMBERED_FOLDER.test(name) && !holdsProgram(join(home, name)));

function pairedAmong(files: FolderContents['files']): string[] {
  const cases = [...pairUp(files, new Set()).found.values()];
  return cases.filter(isPair).flatMap(partsOf);
}

/** In a problem's own folder, where its cases have another. */
export function casesOutside(folder: string, casesFolder: string): string[] {
  if (folder === casesFolder) return [];
  const enters = (name: string): boolean => join(folder, name) !== casesFolder && isNamedForCases(folder, name);
  return pairedAmong(quietly(() => listFiles(folder, enters).files) ?? []).map((path) => shownPath(join(folder, path)));
}

/** One with a program in it is taken for another problem's. */
export function holdsOnlyCases(folder: string): boolean {
  if (holdsProgram(folder)) return false;
  const paths = namesIn(folder).flatMap((name) =>
    isNamedForCases(folder, name) && !isFile(join(folder, name))
      ? (quietly(() => namesIn(join(folder, name))) ?? []).map((inner) => `${name}/${inner}`)
      : name,
  );
  return pairedAmong(paths).length > 0;
}
