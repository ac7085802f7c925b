// Which of the things that `verify` is given are a library's tests, and which are problems.

import { dirname, join } from 'node:path';
import { Languages } from '../../compile/languages/table.ts';
import { InputError } from '../../model/errors.ts';
import type { LanguageChanges } from '../../model/language.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { usualProblemFolders } from '../../problem/address/find-addressed.ts';
import type { MeantProblem } from '../../problem/contest/contest.ts';
import { isProblemFolder, type PackageSearch } from '../../problem/contest/find-packages.ts';
import { librarySettingsOf, readLanguageChanges } from '../../problem/settings.ts';
import { findWorkspace, problemIds, SETTINGS_NAME } from '../../problem/workspace.ts';
import { isFile, isFolder, isInside, meantPath, pathsUpFrom, realPathOf, statOf } from '../../system/files.ts';
import { type Survey, type SurveyRules, survey, type TestFile } from './survey.ts';
import { readVerifierConfig, TOOL_FOLDERS } from './verifier-config.ts';

export interface Library {
  /** Its tests may import anything under this. */
  root: string;
  /** Whose tiltyard.yaml applies. */
  workspace: string;
  include: string[];
  languages: LanguageChanges;
  /** Where an address is looked for, in order. */
  problemFolders: string[];
  /** Those that were asked for. */
  tests: TestFile[];
  /** Its other code. Absent if it has tests that were not asked for. */
  code?: string[];
  notices: string[];
}

interface Search {
  /** The harness's folder. */
  from: string;
  /** Folders of problems that the user named. */
  problems: string[];
  search: PackageSearch;
  signal: AbortSignal;
}

const TOP_MARKS = [SETTINGS_NAME, '.git', ...TOOL_FOLDERS];

/** The nearest repository or workspace. Failing that, the folder that the user stands in, or the one that they named. */
function rootOf(path: string, from: string): string {
  const start = isFolder(path) ? path : dirname(path);
  const isTop = (folder: string): boolean =>
    TOP_MARKS.some((name) => statOf(join(folder, name))) || problemIds(folder).length > 0;
  return pathsUpFrom(start).find(isTop) ?? (isInside(from, start) ? from : start);
}

interface Rules extends SurveyRules {
  /** Where an address is looked for, in order. */
  lookIn: string[];
  notices: string[];
}

function rulesOf(root: string, named: string[]): Rules {
  const workspace = findWorkspace(root) ?? root;
  const { problems, exclude } = librarySettingsOf(workspace);
  // A link among the usual folders could lead anywhere.
  const usual = usualProblemFolders(root).filter((path) => !isInside(root, path) || isInside(root, realPathOf(path)));
  const lookIn = [...named, ...problems.paths, ...usual].map(realPathOf);
  // A workspace's own problems are verified, whether or not tests use them.
  const problemFolders = lookIn.filter(
    (path) => !isInside(path, root) && !(path === join(root, 'problems') && problemIds(root).length > 0),
  );
  const languages = new Languages(readLanguageChanges(workspace));
  return { root, workspace, languages, exclude, problemFolders, lookIn, notices: problems.notices };
}

/** The tests under these paths, which have one root. `whole` is of the root, if a folder is among them. */
function libraryOf(rules: Rules, parts: Survey[], whole: Survey | undefined): Library {
  const { root, workspace, lookIn } = rules;
  const config = readVerifierConfig(root, readLanguageChanges(workspace));
  const tests = new Map(parts.flatMap((part) => part.tests).map((test) => [test.path, test]));
  const isWhole = whole?.tests.every(({ path, seemsMarked }) => !seemsMarked || tests.has(path));
  return {
    root,
    workspace,
    include: [root, ...config.include],
    languages: config.languages,
    problemFolders: lookIn,
    tests: [...tests.values()],
    code: isWhole ? whole?.code : undefined,
    notices: [...new Set([...rules.notices, ...config.notices, ...parts.flatMap(({ notices }) => notices)])],
  };
}

/** A workspace's own problems come first, and go by their ids. Only the tests' data is no problem to verify. */
async function problemsAmong(
  folder: string,
  { passedOver }: Survey,
  { problemFolders }: Rules,
  { from, search }: Search,
): Promise<MeantProblem[]> {
  const workspace = findWorkspace(from);
  const own = (workspace ? problemIds(workspace) : [])
    .map((name) => ({ name, path: join(realPathOf(workspace as string), 'problems', name) }))
    .filter(({ path }) => isInside(folder, path) && !problemFolders.some((each) => isInside(each, path)));
  search.passOver(passedOver);
  return [...own, ...(await search.under(folder)).packages];
}

/** The file or folder that may hold tests. Nothing for what is plainly a problem. */
function placeOf(reference: string, workspace: string | undefined): string | undefined {
  const path = meantPath(reference);
  if (!reference || !statOf(path) || (workspace && problemIds(workspace).includes(reference))) return undefined;
  return isFolder(path) && isProblemFolder(path) ? undefined : realPathOf(path);
}

/**
 * `others` are the references that hold no marked test, and `among` the problems that lie among the tests. With no
 * references and no library, there are neither, and the caller looks around for problems.
 */
export async function findLibraries<Other>(
  references: (string | Other)[],
  given: Search,
): Promise<{ libraries: Library[]; others: (string | Other)[]; among: MeantProblem[] }> {
  const { from, problems, signal } = given;
  const among: MeantProblem[] = [];
  const workspace = findWorkspace(from);
  const others: (string | Other)[] = [];
  const byRoot = new Map<string, { rules: Rules; parts: Map<string, Survey> }>();
  /** Whether it holds tests, which are then kept. */
  const take = async (reference: string): Promise<boolean> => {
    const path = placeOf(reference, workspace);
    if (!path) return false;
    const root = rootOf(path, realPathOf(from));
    const known = byRoot.get(root) ?? { rules: rulesOf(root, problems), parts: new Map<string, Survey>() };
    const found = await survey(path, known.rules, signal);
    if (isFile(path) && found.tests.length === 0 && known.rules.languages.isCode(path))
      throw new InputError(
        'bad-usage',
        phrase`${thePath(path)} is neither a problem nor a marked test.`,
        'To make it a test, add a comment such as "competitive-verifier: PROBLEM <address>".',
      );
    if (!found.tests.some(({ seemsMarked }) => seemsMarked || isFile(path))) return false;
    byRoot.set(root, known);
    known.parts.set(path, found);
    if (isFolder(path)) among.push(...(await problemsAmong(path, found, known.rules, given)));
    return true;
  };
  if (references.length === 0) await take(workspace ? rootOf(from, from) : from);
  for (const each of references) if (typeof each !== 'string' || !(await take(each))) others.push(each);
  const libraries: Library[] = [];
  for (const [root, { rules, parts }] of byRoot) {
    const whole = parts.get(root) ?? ([...parts.keys()].some(isFolder) ? await survey(root, rules, signal) : undefined);
    libraries.push(libraryOf(rules, [...parts.values()], whole));
  }
  return { libraries, others, among };
}
