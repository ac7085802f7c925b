import { lstatSync, realpathSync } from 'node:fs';
import { dirname, extname, join, parse, relative, resolve, sep } from 'node:path';
import { InputError } from '../../model/errors.ts';
import type { SetAside } from '../../model/result.ts';
import { formatOf } from '../../problem/load-problem.ts';
import { findWorkspace } from '../../problem/workspace.ts';
import {
  isFile,
  isFolder,
  isInside,
  pathsUnder,
  readBytes,
  shownPath,
  statOf,
  visibleEntries,
} from '../../system/files.ts';
import { asksForPython2 } from '../included.ts';
import { Languages, type Setting } from '../languages/table.ts';
import { hasOwnScripts, readOwnScripts } from '../own-scripts.ts';
import { filledIn, foldersAbove, MAX_FILE_MIB, type Source, type SourceFile, sourceFile } from '../source.ts';
import { hasEntryName, whyUnopened } from './clutter.ts';
import { type ListedFile, loadFiles, MAX_DATA_MIB, MAX_FILES, type Project } from './project.ts';
import { onlySource } from './shortlist.ts';

/** What a path on disk may bring with it. */
interface Reach {
  /** The folder whose files are the project's. */
  home?: string;
  mayUse(file: string): boolean;
  /** Folders that an import with no path, such as Python's, may lead into. */
  roots?: string[];
  /** Every file is read, and links are followed, since a package's have been checked. */
  isWhole?: boolean;
  signal?: AbortSignal;
}

const keyOf = (file: string): string => relative(parse(file).root, file).replaceAll(sep, '/');

function listedAt(file: string, size: number): ListedFile {
  return { key: keyOf(file), path: shownPath(file), size, read: async () => readBytes(file, MAX_DATA_MIB) };
}

/** No link is followed. Past the limit it stops, and says so. */
function listUnder(root: string): { files: string[]; skipped: SetAside[]; isCutShort: boolean } {
  const [files, folders, skipped] = [[] as string[], [root], [] as SetAside[]];
  for (const folder of folders) {
    const entries = visibleEntries(folder);
    const names = entries.map(({ name }) => name);
    for (const entry of entries) {
      const [path, reason] = [join(folder, entry.name), entry.isDirectory() && whyUnopened(entry.name, names)];
      if (files.length + folders.length > MAX_FILES) return { files, skipped, isCutShort: true };
      if (reason) skipped.push({ path: `${shownPath(path)}/`, reason });
      else if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) files.push(path);
    }
  }
  return { files, skipped, isCutShort: false };
}

function isPlainFile(file: string): boolean {
  try {
    return lstatSync(file).isFile() && realpathSync(file) === file;
  } catch {
    return false;
  }
}

/** Adds what the files import from elsewhere on the disk. */
async function followImports(
  files: SourceFile[],
  entry: string | undefined,
  languages: Languages,
  reach: Reach,
): Promise<void> {
  const known = new Set(files.map(({ key }) => key));
  const configs = files.filter(({ key }) => languages.isConfig(key));
  const top = parse(entry ?? reach.home ?? '').root;
  const waiting = files.filter(({ key }) => (entry ? key === keyOf(entry) : languages.isCode(key)));
  const first = languages.of(waiting[0]?.key ?? '');
  for (const file of waiting) {
    const language = languages.of(file.key) ?? (first?.headers.length ? first : undefined);
    const homes = [dirname(join(top, file.key)), ...(reach.roots ?? []), ...(entry ? [dirname(entry)] : [])];
    for (const { name, paths } of (await language?.outline(file, configs, reach.signal))?.imports ?? []) {
      const isInReach = (path: string): boolean =>
        reach.mayUse(path) && (name.startsWith('.') || homes.some((home) => isInside(home, path)));
      const key = paths.find((each) => known.has(each) || (isInReach(join(top, each)) && isPlainFile(join(top, each))));
      if (key && !known.has(key)) {
        known.add(key);
        files.push(sourceFile(key, readBytes(join(top, key), MAX_FILE_MIB), shownPath(join(top, key))));
      }
      const found = files.find((each) => each.key === key);
      if (found && !waiting.includes(found)) waiting.push(found);
      if (files.length > MAX_FILES)
        throw new InputError(`${file.path} leads to over ${MAX_FILES} files.`, 'Use fewer.');
    }
  }
}

async function readProject(
  path: string,
  languages: Languages,
  reach: Reach,
  followsImports: boolean,
): Promise<Project> {
  const extensions = languages.all.flatMap((each) => each.extensions).join(', ');
  if (!isFile(path) && !isFolder(path))
    throw new InputError(`${path} does not exist.`, 'Give the path of a solution file or folder.');
  const entry = isFile(path) ? realpathSync(path) : undefined;
  const language = entry ? languages.of(path) : undefined;
  if (entry && !language)
    throw new InputError(
      `${shownPath(path)} is not in a language that tiltyard runs.`,
      `Use a file ending in ${extensions}.`,
    );
  const home = reach.home && realpathSync(reach.home);
  const listing =
    home && !reach.isWhole
      ? listUnder(home)
      : { files: home ? pathsUnder(home).map((each) => join(home, each)) : [], skipped: [], isCutShort: false };
  if (listing.isCutShort && language?.linksFiles !== false)
    throw new InputError(
      `${shownPath(home ?? path)} holds over ${MAX_FILES} files.`,
      'Put the solution in a folder of its own.',
    );
  const listed = [...new Set([...(entry ? [entry] : []), ...listing.files.filter(reach.mayUse)])].map((file) =>
    listedAt(file, statOf(file)?.size ?? 0),
  );
  // Beside a file that was named there may be any number of other programs.
  const isWanted = ({ key }: ListedFile): boolean => {
    if (reach.isWhole || languages.isConfig(key) || (entry && key === keyOf(entry))) return true;
    return (
      languages.isCode(key) && (!language || (language.linksFiles && (languages.of(key) ?? language) === language))
    );
  };
  const { files, skipped } = await loadFiles(listed, languages, isWanted, reach.signal);
  if (followsImports) await followImports(files, entry, languages, reach);
  if (!files.some(({ key }) => languages.isRunnable(key)) && !entry)
    throw new InputError(`${shownPath(path)} holds no solution.`, `Add a file ending in ${extensions}.`);
  // The link's own name says what language it is in.
  if (entry && !languages.isRunnable(entry)) (files[0] as SourceFile).key += extname(path);
  const top =
    foldersAbove(entry ? keyOf(entry) : `${keyOf(home as string)}/`).find((folder) =>
      files.every(({ key }) => key.startsWith(folder)),
    ) ?? '';
  for (const file of files) file.key = file.key.slice(top.length);
  const isQuiet = entry !== undefined;
  return {
    name: shownPath(path),
    files,
    skipped: isQuiet ? [] : [...listing.skipped, ...skipped],
    named: entry ? [files[0]?.key ?? ''] : undefined,
    isQuiet,
  };
}

/** One that the problem owns, which may import any file. A package's has its constants filled in. */
async function readOwned(path: string, problem: Setting): Promise<Project> {
  const languages = new Languages(problem.languages);
  const constants = isInside(problem.folder, path) ? problem.constants : undefined;
  const reach = { home: isFolder(path) ? path : undefined, mayUse: () => true, isWhole: constants !== undefined };
  const project = await readProject(path, languages, reach, true);
  const { solutionsFolder = '' } = problem;
  const examples = constants && isInside(solutionsFolder, path) ? formatOf(problem).examples(problem) : [];
  const { entrypoint = '', language } =
    examples.find(({ name }) => resolve(solutionsFolder, name) === resolve(path)) ?? {};
  const named = project.files.filter(({ key }) =>
    [entrypoint, entrypoint.replaceAll('.', '/') + extname(key)].includes(key),
  );
  const code = project.files.filter(({ key }) => languages.isRunnable(key));
  const asked = language ?? (constants && code.some(asksForPython2) ? 'python2' : undefined);
  if (asked && !code.some(({ key }) => languages.of(key)?.idOf(key) === asked)) {
    throw new InputError(
      `${project.name} is in ${asked === 'python2' ? 'Python 2' : asked}, which tiltyard does not run.`,
      'Rewrite it, or add its language to tiltyard.yaml.',
    );
  }
  return {
    ...project,
    files: project.files.map((file) => filledIn(file, constants)),
    ...(named.length > 0 && { named: named.map(({ key }) => key) }),
  };
}

/**
 * A folder may use its own files, and so may a file named main, index or solution. Any other file stands alone,
 * because its neighbours may be other people's solutions. `include` adds files and folders that it may import.
 */
export async function readSolution(
  path: string,
  problem: Setting,
  include: string[] = [],
  signal?: AbortSignal,
): Promise<Project> {
  const { constants, solutionsFolder = '' } = problem;
  if (constants && statOf(path) && isInside(solutionsFolder, path)) return readOwned(path, problem);
  const missing = include.find((extra) => !statOf(extra));
  if (missing) throw new InputError(`${missing} does not exist.`, 'Give --include a file or folder.');
  const home = isFolder(path) ? path : hasEntryName(path) ? dirname(path) : undefined;
  const real = (paths: (string | undefined)[]): string[] =>
    paths.flatMap((each) => (each && statOf(each) ? [realpathSync(each)] : []));
  const languages = new Languages(problem.languages);
  const [roots, programs] = [real([home, ...include]), real(Object.values(problem.programs))];
  const secrets = real([problem.folder, problem.casesFolder, problem.solutionsFolder]);
  const [own = '.'] = real([isFolder(path) ? path : dirname(path)]);
  const reports = real([join(findWorkspace(own) ?? own, 'reports'), 'reports']);
  // A solution that shares a folder with the cases may use the code there, but no data: that could be an answer.
  const cases = real([problem.casesFolder]);
  const isSecret = (file: string, secret: string): boolean =>
    isInside(secret, file) &&
    (!isInside(secret, own) || (cases.includes(secret) && !languages.isCode(file) && extname(file) !== '.json'));
  const mayUse = (file: string): boolean =>
    roots.some((root) => isInside(root, file)) &&
    ![...programs, ...reports].some((each) => isInside(each, file) && !isInside(each, own)) &&
    !secrets.some((secret) => isSecret(file, secret));
  const followsImports = include.length > 0 || (home !== undefined && home !== path);
  return readProject(path, languages, { home, mayUse, roots, signal }, followsImports);
}

/** A generator, validator, solver, checker or interactor. */
export async function readProblemProgram(path: string, problem: Setting): Promise<Source> {
  if (hasOwnScripts(path)) return readOwnScripts(path, isInside(problem.folder, path) ? problem.constants : undefined);
  return onlySource(await readOwned(path, problem), new Languages(problem.languages));
}
