// What is being judged may lie inside its problem. This is the one place that takes it out.

import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { isOfTests, type ProblemDefinition } from '../model/problem.ts';
import { withRequest } from '../model/request.ts';
import { listed } from '../model/text.ts';
import { isFolder, isInside, realPathOf, shownPath } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { findCaseFiles } from './layout/find-cases.ts';
import { listFiles } from './layout/list-files.ts';
import { isPair, partsOf } from './layout/pair-up.ts';
import { findProblem, readProblem, withCasesIfAny } from './load-problem.ts';
import { TEST_FILE, withoutHandedInFiles } from './test-files.ts';

/** A problem's id or path, or a problem that a program has loaded. */
type NamedOrLoaded = ProblemDefinition | string;

const isBelow = (folder: string, path: string): boolean => folder !== path && isInside(folder, path);

const homesOf = ({ origin, folder, casesFolder }: ProblemDefinition): string[] =>
  [origin.wrappedIn ?? folder, casesFolder].map(realPathOf);

/** The real paths of the files that marks are given by. */
function decidingFiles({ cases = [], kind, programs }: ProblemDefinition): string[] {
  const checks = kind.type === 'tests' ? Object.values(kind.files.tests) : cases.map(({ answerFile }) => answerFile);
  if (checks.length === 0) return [];
  return [...checks, programs.checker, programs.interactor, programs.driver].flatMap((file) =>
    file ? realPathOf(file) : [],
  );
}

/** A folder that holds the whole problem cannot be taken out of it. */
function readWithout(reference: NamedOrLoaded, folders: string[]): ProblemDefinition {
  const named = realPathOf(
    typeof reference === 'string' ? reference : (reference.origin.wrappedIn ?? reference.folder),
  );
  const handedIn = folders.filter((folder) => !isInside(folder, named));
  if (typeof reference === 'string') return readProblem(reference, handedIn);
  const problem = withRequest(reference, { handedIn });
  if (!isOfTests(problem) || problem.isPublicOnly) return problem;
  const hasTakenSome = Object.values({ ...problem.kind.files.tests, ...problem.kind.files.others }).some((file) =>
    handedIn.some((folder) => isInside(folder, realPathOf(file))),
  );
  return hasTakenSome ? withoutHandedInFiles(problem) : problem;
}

/** A problem that was loaded beforehand has its cases already, and a package names its own. */
function requireNoneTaken(problem: ProblemDefinition): void {
  const { handedIn = [] } = problem.request;
  if (handedIn.length === 0) return;
  const taken = [...decidingFiles(problem), realPathOf(problem.folder)].find((path) =>
    handedIn.some((folder) => isInside(folder, path)),
  );
  if (!taken) return;
  throw new InputError(
    'unsafe',
    phrase`A student's file, such as ${thePath(taken)}, would be taken for a part of ${problem.id}.`,
    "Move what is being judged out of the problem's folder.",
  );
}

/** `enters` chooses the subfolders in which the problem's author may have put a case or a test. */
function withNoteOnChecks(problem: ProblemDefinition, where: string, enters: () => boolean): ProblemDefinition {
  const examples = problem.solutionsFolder && realPathOf(problem.solutionsFolder);
  const names = (problem.request.handedIn ?? [])
    .filter((folder) => homesOf(problem).some((home) => isBelow(home, folder)))
    .filter((folder) => !examples || !isInside(examples, folder))
    .flatMap((folder) => {
      const listing = quietly(() => listFiles(folder, enters)) ?? { files: [], fileFolders: [] };
      const cases = [...(quietly(() => findCaseFiles(folder, { listing }))?.values() ?? [])];
      const tests = listing.files.filter((file) => TEST_FILE.test(file)).map((file) => `${folder}/${file}`);
      return [...cases.filter(isPair).flatMap(partsOf), ...tests].map(shownPath);
    });
  if (names.length === 0) return problem;
  const note = `Not used: ${listed(names, 10)}. They lie in the ${where}. If they are the problem's, keep the two apart.`;
  return { ...problem, notices: [...problem.notices, note] };
}

/** The subfolders of the problem that lead to a solution, innermost first. */
function foldersAround(path: string, problem: ProblemDefinition): string[] {
  const { solutionsFolder } = problem;
  if (solutionsFolder && isInside(realPathOf(solutionsFolder), path)) return [];
  const folder = dirname(path);
  return homesOf(problem).some((home) => isBelow(home, folder)) ? [folder, ...foldersAround(folder, problem)] : [];
}

/** A folder around the solution may be its author's too. That matters if the problem stands without it, and differs. */
function requireClearOwner(reference: NamedOrLoaded, problem: ProblemDefinition, solution: string): void {
  for (const folder of foldersAround(solution, problem)) {
    const smaller = quietly(() =>
      withCasesIfAny(readWithout(reference, [...(problem.request.handedIn ?? []), folder])),
    );
    const rest = (smaller ? decidingFiles(smaller) : []).filter((file) => !isInside(folder, file));
    if (rest.length === 0 || isDeepStrictEqual(rest, decidingFiles(withCasesIfAny(problem)))) continue;
    throw new InputError(
      'ambiguous',
      phrase`${thePath(folder)} holds ${thePath(solution)}, and also cases or tests that may not be the problem's.`,
      phrase`If it is all one solution, give ${thePath(folder)} as the solution. If not, move the solution out of it.`,
    );
  }
}

const isApart = (reference: NamedOrLoaded): reference is ProblemDefinition =>
  typeof reference !== 'string' && reference.request.handedIn !== undefined;

const located = (reference: NamedOrLoaded, from: string): NamedOrLoaded =>
  typeof reference === 'string' ? findProblem(reference, from) : reference;

/** The problem, as it would be if these solutions' folders lay somewhere else. */
export function problemForSolutions(given: NamedOrLoaded, paths: string[], from = '.'): ProblemDefinition {
  if (isApart(given)) return given;
  const [reference, solutions] = [located(given, from), paths.map(realPathOf)];
  const problem = readWithout(reference, solutions.filter(isFolder));
  // A student's code lies among a kit's tests, which its record names one by one.
  if (problem.isPublicOnly && isOfTests(problem)) return withRequest(problem, { handedIn: [] });
  requireNoneTaken(problem);
  for (const solution of solutions) requireClearOwner(reference, problem, solution);
  return withNoteOnChecks(problem, 'solution', () => true);
}

/** The same for a class, whose top level is no student's folder. */
export function problemForClass(given: NamedOrLoaded, path: string, from = '.'): ProblemDefinition {
  if (isApart(given)) return given;
  const folders = [realPathOf(path)].filter(isFolder);
  const problem = readWithout(located(given, from), folders);
  requireNoneTaken(problem);
  if (homesOf(problem).some((home) => folders.includes(home)))
    throw new InputError(
      'bad-usage',
      phrase`${thePath(path)} is both the class and the problem, so a student's cases or tests could pass for yours.`,
      "Move the students' work into a folder of its own, and give that.",
    );
  return withNoteOnChecks(problem, 'class', () => false);
}
