import { join } from 'node:path';
import { isTeachersPlace } from '../course/ownership.ts';
import { moduleId } from '../course/suite.ts';
import type { Prepared } from '../judge/rules.ts';
import { isAccepted } from '../model/example.ts';
import { groupOf, SAMPLE_GROUP } from '../model/group.ts';
import { testFilesOf } from '../model/kind.ts';
import type { TestCase } from '../model/test-case.ts';
import { formatOf } from '../problem/load-problem.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';
import { isFolder, isInside, pathsUnder, realPathOf } from '../system/files.ts';
import { pathsIn } from './part.ts';

export interface Secret {
  /** Of a file or a folder. */
  path: string;
  what: string;
  /**
   * Where a copy of the file gives it away too. A helper of a right solution may also be the checker's, so that counts
   * only in a handout. A wrong solution may be the starter code, and counts nowhere.
   */
  copyTells?: 'anywhere' | 'in a handout';
  /** It is a part of a case, and no code. */
  isData?: boolean;
  isAnswer?: boolean;
  /** A test or a driver may import the file itself. */
  mayBeNeeded?: boolean;
}

export const isPublicCase = ({ name }: TestCase): boolean => groupOf(name) === SAMPLE_GROUP;

/** `handouts` are the files and folders that are for students, and `declared` those that the teacher has said so of. */
export function secretsIn(problem: Prepared, handouts: string[], declared: string[]): Secret[] {
  const { folder, solutionsFolder, programs, cases, suite } = problem;
  const testFiles = testFilesOf(problem.kind);
  const named = (what: string, paths: (string | undefined)[], traits: Partial<Secret> = {}): Secret[] =>
    paths.flatMap((path) => (path ? { path, what, ...traits } : []));
  const [anywhere, inHandout] = [{ copyTells: 'anywhere' }, { copyTells: 'in a handout' }] as const;
  const hidden = cases.filter((each) => !isPublicCase(each) && !each.test);
  const accepted = formatOf(problem).examples(problem).filter(isAccepted);
  const right = [
    programs.reference,
    programs.bruteForce,
    ...accepted.map(({ name }) => join(solutionsFolder ?? '', name)),
  ];
  const inKeys = (isMeant: (key: string) => boolean | undefined): string[] =>
    Object.entries(testFiles ? pathsIn(testFiles) : {}).flatMap(([key, path]) => (isMeant(key) ? path : []));
  const withheld = new Map(suite?.files.filter(({ isPublic }) => !isPublic).map((file) => [file.key, file]));
  // Copies that pass no test are stubs.
  const solved = suite?.ownCopiesPass === 'some' || suite?.ownCopiesPass === 'all' ? suite.ownCopies : {};
  const isOwnCode = (key: string): boolean => Object.hasOwn(solved, key);
  const isModule = (key: string): boolean => isOwnCode(key) && !!suite?.modules.includes(moduleId(key));
  const isUndeclared = (path: string): boolean => !declared.map(realPathOf).includes(realPathOf(path));
  const isKeptBack = (path: string): boolean => !handouts.some((each) => isInside(realPathOf(each), realPathOf(path)));
  const parts = [...right, join(folder, 'solution')].flatMap((path) =>
    path && isFolder(path) ? pathsUnder(path).map((key) => join(path, key)) : [],
  );
  return [
    ...named(
      'a hidden case',
      hidden.map(({ inputFile }) => inputFile),
      { ...anywhere, isData: true },
    ),
    ...named(
      'a hidden case',
      hidden.map(({ answerFile }) => answerFile),
      { ...anywhere, isData: true, isAnswer: true },
    ),
    ...named(
      "a hidden case's file",
      hidden.flatMap(({ solutionFiles = [] }) => solutionFiles.map(({ file }) => file)),
      { ...inHandout, isData: true },
    ),
    ...named(
      'a file of hidden tests',
      inKeys((key) => withheld.get(key)?.isTest),
      anywhere,
    ),
    ...named(
      'a file that only hidden tests use',
      inKeys((key) => withheld.has(key) && isTeachersPlace(key)),
      { ...inHandout, mayBeNeeded: true },
    ),
    ...named('a copy of your tests', testFiles?.copies.map((key) => join(folder, key)) ?? []),
    ...named('your own copy of a module that students write', inKeys(isModule).filter(isUndeclared), inHandout),
    ...named('a right solution', right, anywhere),
    ...named('a part of a right solution', parts, inHandout),
    ...named('the generator', [programs.generator, join(folder, 'generators')], anywhere),
    ...named('among the example solutions', [solutionsFolder]),
    ...named('the editorial', [join(folder, 'editorial.md')], anywhere),
    ...named("the problem's settings", [join(folder, CONFIG_NAME)]),
    ...named(
      'code of your own that is not provided',
      inKeys(isOwnCode).filter((path) => isKeptBack(path) && !(solutionsFolder && isInside(solutionsFolder, path))),
      { ...inHandout, mayBeNeeded: true },
    ),
  ];
}
