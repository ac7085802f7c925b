import { join } from 'node:path';
import { isScript } from '../compile/suite/find-modules.ts';
import { moduleId } from '../compile/suite/suite.ts';
import type { Prepared } from '../judge/rules.ts';
import { isAccepted } from '../model/example.ts';
import { groupOf, SAMPLE_GROUP, type TestCase } from '../model/problem.ts';
import { formatOf } from '../problem/load-problem.ts';
import { isPublicFile } from '../problem/test-files.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';

export interface Secret {
  /** Of a file or a folder. */
  path: string;
  what: string;
  /** A copy of the file gives it away too. That is not so of a module or a wrong solution, which may be the starter code. */
  isTelling?: boolean;
}

export const isPublicCase = ({ name }: TestCase): boolean => groupOf(name) === SAMPLE_GROUP;

export function secretsIn(problem: Prepared): Secret[] {
  const { folder, solutionsFolder, programs, testFiles, cases, suite } = problem;
  const named = (what: string, paths: (string | undefined)[], isTelling = true): Secret[] =>
    paths.flatMap((path) => (path ? { path, what, isTelling } : []));
  const hidden = cases.filter((each) => !isPublicCase(each) && !each.test);
  const accepted = formatOf(problem).examples(problem).filter(isAccepted);
  const inKeys = (files: Record<string, string> = {}, isMeant: (key: string) => boolean): string[] =>
    Object.entries(files).flatMap(([key, path]) => (isMeant(key) ? path : []));
  return [
    ...named(
      'a hidden case',
      hidden.flatMap(({ inputFile, answerFile }) => [inputFile, answerFile]),
    ),
    ...named(
      "a hidden case's file",
      hidden.flatMap(({ solutionFiles = [] }) => solutionFiles.map(({ file }) => file)),
      false,
    ),
    ...named(
      'a file of hidden tests',
      inKeys(testFiles?.tests, (key) => !isPublicFile(key)),
    ),
    ...named('a copy of your tests', testFiles?.copies.map((key) => join(folder, key)) ?? [], false),
    ...named(
      'your own copy of a module that students write',
      inKeys(testFiles?.others, (key) => isScript(key) && !!suite?.modules.includes(moduleId(key))),
      false,
    ),
    ...named('a right solution', [
      programs.reference,
      programs.bruteForce,
      ...accepted.map(({ name }) => join(solutionsFolder ?? '', name)),
    ]),
    ...named('the generator', [programs.generator, join(folder, 'generators')]),
    ...named('among the example solutions', [solutionsFolder], false),
    ...named('the editorial', [join(folder, 'editorial.md')]),
    ...named("the problem's settings", [join(folder, CONFIG_NAME)], false),
  ];
}
