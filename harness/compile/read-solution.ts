import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { readSubmissions } from '../problem/kattis/submissions.ts';
import { languages } from '../problem/languages.ts';
import { isFile, isFolder, isInside, shownPath, statOf } from '../system/files.ts';
import { entryCandidates, hasEntryName } from './entry.ts';
import { readPackageProgram } from './package-source.ts';
import { collectSource, isRunnable, SCRIPT_EXTENSIONS, type Source } from './source.ts';

const extensions = (): string =>
  [...SCRIPT_EXTENSIONS, ...Object.values(languages()).flatMap((each) => each.extensions)].join(', ');

function entryOf(path: string): string {
  if (isFile(path)) {
    if (isRunnable(path)) return path;
    throw new InputError(`${path} is not in a language that tiltyard runs.`, `Use a file ending in ${extensions()}.`);
  }
  if (!isFolder(path)) throw new InputError(`${path} does not exist.`, 'Give the path of a solution file or folder.');
  const [entry, ...others] = entryCandidates(path);
  if (!entry) throw new InputError(`${path} holds no solution.`, `Add a file ending in ${extensions()}.`);
  if (others.length === 0) return entry;
  const names = [entry, ...others].slice(0, 10).map(shownPath).join(', ');
  throw new InputError(`${path} has several possible entry files: ${names}.`, 'Name the one to run.');
}

/**
 * A folder may import its own files, and so may a file named main, index or solution. Any other file stands alone,
 * because its neighbours may be other people's solutions. `include` adds files and folders.
 */
export function readSolution(path: string, problem?: ProblemDefinition, include: string[] = []): Source {
  const { package: rules, solutionsFolder = '' } = problem ?? {};
  if (rules && statOf(path) && isInside(solutionsFolder, path)) {
    const { submissions } = readSubmissions(solutionsFolder, rules.version);
    return readPackageProgram(
      path,
      rules.constants,
      submissions.find(({ name }) => resolve(solutionsFolder, name) === resolve(path)),
    );
  }
  const entry = entryOf(path);
  const missing = include.find((extra) => !statOf(extra));
  if (missing) throw new InputError(`${missing} does not exist.`, 'Give --include a file or folder.');
  const home = isFolder(path) ? [path] : hasEntryName(path) ? [dirname(path)] : [];
  const real = (paths: (string | undefined)[]): string[] =>
    paths.flatMap((each) => (each && statOf(each) ? [realpathSync(each)] : []));
  const roots = real([...home, ...include]);
  const secrets = real([problem?.folder, problem?.casesFolder, problem?.solutionsFolder]);
  const programs = real(Object.values(problem?.programs ?? {}));
  const ownFolder = dirname(realpathSync(entry));
  const mayImport = (file: string): boolean =>
    roots.some((root) => isInside(root, file)) &&
    !programs.includes(file) &&
    !secrets.some((secret) => isInside(secret, file) && !isInside(secret, ownFolder));
  return collectSource(shownPath(path), entry, mayImport, home.length > 0);
}

/** One of the problem's own programs, which may import any source file. */
export function readTrustedProgram(path: string): Source {
  return collectSource(shownPath(path), entryOf(path), () => true, isFolder(path));
}
