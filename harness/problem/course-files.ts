// The files of a course's folder, by their keys under it.
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { allNamesIn, filesAt, isFile, isFolder, isInside, namesIn, pathsUnder, readText } from '../system/files.ts';
import { subtreeMatcher } from '../system/glob.ts';
import { quietly } from '../system/quietly.ts';
import { requireOwnFiles } from './links.ts';
import { SETTINGS_NAME } from './workspace.ts';

const MOST_FILES = 20_000;
/** What steers a test runner or a compiler. It is always the teacher's. */
const SETTINGS = new RegExp(
  `(^|/)(${[
    String.raw`package\.json|[jt]sconfig(\.[\w-]+)?\.json|jasmine(-browser)?\.\w+|mocha\.opts|testem\.\w+`,
    String.raw`(jest|vitest|vite|babel|eslint|karma|postcss|tailwind|webpack|craco)([.-][\w-]+)*\.(config|conf|setup|workspace)\.\w+`,
    String.raw`setup-?(tests?|jest|vitest)\.\w+|\.(babel|swc|mocha|eslint|prettier|browserslist|stylelint|htmlhint)\w*(\.\w+)?`,
    String.raw`conftest\.py|(site|user)customize\.py|\.?pytest\.(ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|\.flake8`,
    String.raw`requirements[\w-]*\.txt|pom\.xml|(build|settings)\.gradle(\.kts)?|junit-platform\.properties|\.env\.test`,
  ].join('|')})$`,
  'i',
);
/** The problem's own files, which no test reads, and installed packages. */
const NOT_OF_THE_COURSE = /^(problem\.yaml|statement\.md|editorial\.md|starter|attachments|reference|venv)$/;

export const isSettings = (key: string): boolean => SETTINGS.test(key);

/** A pattern is a file, a folder or a glob. A script may be spelt as an import spells it. */
export function matcherOf(patterns: string[]): (key: string) => boolean {
  const names = patterns.map((typed) => posix.normalize(typed.replaceAll('\\', '/')).replace(/\/$/, ''));
  const matchers = names.map((name) => subtreeMatcher(name));
  const stemOf = (key: string): string => key.replace(/\.([cm]?[jt]sx?|json)$/, '');
  return (key) => names.includes(stemOf(key)) || matchers.some((fits) => fits(key));
}

/** Dot folders hold histories and model answers, and a dot file that is no setting may hold a password. */
function filesUnder(
  root: string,
  { casesFolder, id }: ProblemDefinition,
  provided: string[],
  emptyFolders: string[],
): [string, string][] {
  const isProvided = matcherOf(provided);
  let count = 0;
  const list = (folder: string): string[] => {
    const keyOf = (name: string): string => relative(root, join(folder, name)).replaceAll(sep, '/');
    const dotted = allNamesIn(folder).filter(
      (name) => name.startsWith('.') && isFile(join(folder, name)) && (isSettings(name) || isProvided(keyOf(name))),
    );
    const isOwn = (name: string): boolean =>
      join(folder, name) === casesFolder || (folder === root && NOT_OF_THE_COURSE.test(name));
    const names = [...dotted, ...namesIn(folder).filter((name) => !isOwn(name))];
    if (names.length === 0 && folder !== root) emptyFolders.push(keyOf(''));
    count += names.length;
    if (count > MOST_FILES)
      throw new InputError('too-large', `${id} has over ${MOST_FILES} files.`, 'Name a folder inside it.');
    return names;
  };
  return pathsUnder(root, list).map((key) => [key, join(root, key)]);
}

/** Exercises of one repository may share data that lies beside their folders. */
function providedBeside(problem: ProblemDefinition, provided: string[]): [string, string][] {
  const { folder } = problem;
  const named = provided.filter((path) => /^(\.\.\/){1,2}[^.]/.test(path)).map((path) => join(folder, path));
  requireOwnFiles(problem, named);
  const paths = named.flatMap(filesAt).filter((path) => !isInside(folder, path));
  requireOwnFiles(problem, paths);
  return paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), path]);
}

/** The cases' folder, where it is another, is laid over the problem's. */
export function courseFilesOf(
  problem: ProblemDefinition,
  provided: string[],
): {
  paths: [key: string, path: string][];
  emptyFolders: string[];
} {
  const { folder, casesFolder, programs } = problem;
  const emptyFolders: string[] = [];
  const all = [...new Set([folder, casesFolder])].flatMap((root) => filesUnder(root, problem, provided, emptyFolders));
  return {
    paths: [...new Map([...all, ...providedBeside(problem, provided)])].filter(
      ([, path]) => path !== programs.reference && isFile(path),
    ),
    emptyFolders,
  };
}

const manifestIn = (folder: string): string | undefined => quietly(() => readText(join(folder, 'package.json')));

/**
 * An exercise is often one folder of a project, whose settings `npm test` would find above it. These are those settings,
 * and the way down from there. A problem in a workspace's problems/ stands alone.
 */
export function projectAround(folder: string): { trail: string[]; settings: Record<string, string> } {
  const alone = { trail: [basename(folder)], settings: {} };
  const own = manifestIn(folder);
  if (basename(dirname(folder)) === 'problems' || (own !== undefined && !own.includes('../'))) return alone;
  const above: string[] = [];
  for (let each = folder; dirname(each) !== each && !isFolder(join(each, '.git')); ) {
    each = dirname(each);
    above.push(each);
    const manifest = manifestIn(each);
    if (manifest === undefined) continue;
    const script = String(quietly(() => JSON.parse(manifest).scripts.test));
    if (own === undefined && (isFile(join(each, SETTINGS_NAME)) || !/\b(jest|vitest|mocha|jasmine)\b/.test(script)))
      break;
    const settings = above.flatMap((home, at) =>
      allNamesIn(home)
        .filter((name) => isSettings(name) && isFile(join(home, name)))
        .map((name) => ['../'.repeat(at + 1) + name, join(home, name)]),
    );
    return {
      trail: [...above.reverse(), folder].map((home) => basename(home)),
      settings: Object.fromEntries(settings),
    };
  }
  return alone;
}
