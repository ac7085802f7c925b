import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import { formatOf } from '../problem/load-problem.ts';
import { isFile, isFolder, isInside, shownPath, statOf } from '../system/files.ts';
import { entryCandidates, hasEntryName } from './entry.ts';
import { Languages, SCRIPT_EXTENSIONS, type Setting } from './languages.ts';
import { hasOwnScripts, readOwnScripts } from './own-scripts.ts';
import { collectSource, type Source } from './source.ts';
import { readWholeProgram } from './whole-folder.ts';

function entryOf(languages: Languages, path: string): string {
  const extensions = [...SCRIPT_EXTENSIONS, ...Object.values(languages.byId).flatMap((each) => each.extensions)].join(
    ', ',
  );
  if (isFile(path)) {
    if (languages.isRunnable(path)) return path;
    throw new InputError(`${path} is not in a language that tiltyard runs.`, `Use a file ending in ${extensions}.`);
  }
  if (!isFolder(path)) throw new InputError(`${path} does not exist.`, 'Give the path of a solution file or folder.');
  const [entry, ...others] = entryCandidates(languages, path);
  if (!entry) throw new InputError(`${path} holds no solution.`, `Add a file ending in ${extensions}.`);
  if (others.length === 0) return entry;
  const names = [entry, ...others].slice(0, 10).map(shownPath).join(', ');
  throw new InputError(`${path} has several possible entry files: ${names}.`, 'Name the one to run.');
}

/**
 * A folder may import its own files, and so may a file named main, index or solution. Any other file stands alone,
 * because its neighbours may be other people's solutions. `include` adds files and folders.
 */
export function readSolution(path: string, problem: Setting, include: string[] = []): Source {
  const { constants, solutionsFolder = '' } = problem;
  const languages = new Languages(problem.languages);
  if (constants && statOf(path) && isInside(solutionsFolder, path)) {
    const example = formatOf(problem)
      .examples(problem)
      .find(({ name }) => resolve(solutionsFolder, name) === resolve(path));
    return readWholeProgram(languages, path, constants, example);
  }
  const entry = entryOf(languages, path);
  const missing = include.find((extra) => !statOf(extra));
  if (missing) throw new InputError(`${missing} does not exist.`, 'Give --include a file or folder.');
  const home = isFolder(path) ? [path] : hasEntryName(path) ? [dirname(path)] : [];
  const real = (paths: (string | undefined)[]): string[] =>
    paths.flatMap((each) => (each && statOf(each) ? [realpathSync(each)] : []));
  const roots = real([...home, ...include]);
  const secrets = real([problem.folder, problem.casesFolder, problem.solutionsFolder]);
  const programs = real(Object.values(problem.programs));
  const ownFolder = dirname(realpathSync(entry));
  const mayImport = (file: string): boolean =>
    roots.some((root) => isInside(root, file)) &&
    !programs.includes(file) &&
    !secrets.some((secret) => isInside(secret, file) && !isInside(secret, ownFolder));
  return collectSource(languages, shownPath(path), entry, mayImport, home.length > 0);
}

/** One of the problem's own programs, which may import any source file. */
export function readProblemProgram(path: string, { folder, constants, languages: changes }: Setting): Source {
  const languages = new Languages(changes);
  const own = isInside(folder, path) ? constants : undefined;
  if (hasOwnScripts(path)) return readOwnScripts(path, own);
  if (own) return readWholeProgram(languages, path, own);
  return collectSource(languages, shownPath(path), entryOf(languages, path), () => true, isFolder(path));
}
