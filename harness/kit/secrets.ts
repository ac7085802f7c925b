import { join } from 'node:path';
import { isToolFile } from '../compile/project/clutter.ts';
import { isScript, moduleId } from '../course/suite.ts';
import type { Prepared } from '../judge/rules.ts';
import { isAccepted } from '../model/example.ts';
import { groupOf, SAMPLE_GROUP, type TestCase } from '../model/problem.ts';
import { formatOf } from '../problem/load-problem.ts';
import { publicnessIn } from '../problem/test-files.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';
import { isFolder, isInside, pathsUnder, realPathOf } from '../system/files.ts';

export interface Secret {
  /** Of a file or a folder. */
  path: string;
  what: string;
  /**
   * Where a copy of the file gives it away too. A helper of a right solution may also be the checker's, so that counts
   * only in a handout. A wrong solution may be the starter code, and counts nowhere.
   */
  copyTells?: 'anywhere' | 'in a handout';
  isAnswer?: boolean;
  /** A test or a driver may import the file itself. */
  mayBeNeeded?: boolean;
}

export const isPublicCase = ({ name }: TestCase): boolean => groupOf(name) === SAMPLE_GROUP;

/** `handouts` are the files and folders that are for students. */
export function secretsIn(problem: Prepared, handouts: string[]): Secret[] {
  const { folder, solutionsFolder, programs, testFiles, cases, suite } = problem;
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
  const inKeys = (files: Record<string, string> = {}, isMeant: (key: string) => boolean): string[] =>
    Object.entries(files).flatMap(([key, path]) => (isMeant(key) ? path : []));
  const isModule = (key: string): boolean => isScript(key) && !!suite?.modules.includes(moduleId(key));
  const isOwnCode = (key: string): boolean => isScript(key) && !isToolFile(key);
  const isKeptBack = (path: string): boolean => !handouts.some((each) => isInside(realPathOf(each), realPathOf(path)));
  const parts = [...right, join(folder, 'solution')].flatMap((path) =>
    path && isFolder(path) ? pathsUnder(path).map((key) => join(path, key)) : [],
  );
  return [
    ...named(
      'a hidden case',
      hidden.map(({ inputFile }) => inputFile),
      anywhere,
    ),
    ...named(
      'a hidden case',
      hidden.map(({ answerFile }) => answerFile),
      { ...anywhere, isAnswer: true },
    ),
    ...named(
      "a hidden case's file",
      hidden.flatMap(({ solutionFiles = [] }) => solutionFiles.map(({ file }) => file)),
      inHandout,
    ),
    ...named(
      'a file of hidden tests',
      inKeys(testFiles?.tests, (key) => !publicnessIn(problem)(key)),
      anywhere,
    ),
    ...named('a copy of your tests', testFiles?.copies.map((key) => join(folder, key)) ?? []),
    ...named('your own copy of a module that students write', inKeys(testFiles?.others, isModule), inHandout),
    ...named('a right solution', right, anywhere),
    ...named('a part of a right solution', parts, inHandout),
    ...named('the generator', [programs.generator, join(folder, 'generators')], anywhere),
    ...named('among the example solutions', [solutionsFolder]),
    ...named('the editorial', [join(folder, 'editorial.md')], anywhere),
    ...named("the problem's settings", [join(folder, CONFIG_NAME)]),
    ...named(
      'code of your own that is not provided',
      inKeys(testFiles?.others, isOwnCode).filter(
        (path) => isKeptBack(path) && !(solutionsFolder && isInside(solutionsFolder, path)),
      ),
      { ...inHandout, mayBeNeeded: true },
    ),
  ];
}
