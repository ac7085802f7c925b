// The code that a kit has where a student's will be.

import { basename, join, posix } from 'node:path';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import { moduleId, type Suite } from '../../course/suite.ts';
import type { LocalJudge } from '../../judge/local-judge.ts';
import type { Prepared } from '../../judge/rules.ts';
import { InputError } from '../../model/errors.ts';
import { testFilesOf } from '../../model/kind.ts';
import { MAX_CASE_MIB } from '../../model/limits.ts';
import { joined, phrase, theOption, thePath, thePaths, theShellWord } from '../../model/phrase.ts';
import { starterOf } from '../../model/problem.ts';
import { listed } from '../../model/text.ts';
import { isSettings } from '../../problem/course-files.ts';
import { isFolder, readBytes, shownPath } from '../../system/files.ts';
import type { Handouts } from '../starter.ts';
import { isLockFile } from './credentials.ts';
import { neededBy } from './needs.ts';
import { harmlessAmong } from './spare-code.ts';

export interface StarterCode {
  /** By their keys in the course. */
  files: SourceFile[];
  /** What else came with them, such as a .gitignore, by its own keys. */
  beside: SourceFile[];
  notes: string[];
}

function pathOf({ kind }: Prepared, key: string): string {
  const files = testFilesOf(kind);
  return (files?.others[key] ?? files?.tests[key] ?? files?.provided[key]) as string;
}

const copiesOf = (problem: Prepared, suite: Suite): SourceFile[] =>
  Object.keys(suite.ownCopies).map((key) =>
    sourceFile(key, readBytes(pathOf(problem, key), MAX_CASE_MIB), shownPath(pathOf(problem, key))),
  );

/** Those of the teacher's own copies that the tests or the program's start lead to. */
export async function copiesInUse(problem: Prepared, suite: Suite): Promise<SourceFile[]> {
  const copies = copiesOf(problem, suite);
  const isRoot = ({ key }: SourceFile): boolean =>
    copies.length === 1 ||
    suite.modules.includes(moduleId(key)) ||
    /^(index|main|__init__)\./i.test(posix.basename(key));
  const [roots, rest] = [copies.filter(isRoot), copies.filter((file) => !isRoot(file))];
  return [...roots, ...(await neededBy([...suite.files, ...roots], rest))];
}

async function fromStarter(starter: string, suite: Suite, handouts: Handouts): Promise<StarterCode> {
  const given = (await handouts.read(starter, 'in the starter code')).map(([key, content]) =>
    sourceFile(key, content, shownPath(isFolder(starter) ? join(starter, key) : starter)),
  );
  const isTeachers = ({ key }: SourceFile): boolean => isLockFile(key) || isSettings(key);
  const files = suite.starter.filter((file) => !isTeachers(file) && given.some(({ path }) => path === file.path));
  const rest = given.filter(({ path }) => !files.some((file) => file.path === path));
  const overruled = rest.filter(isTeachers).map(({ key }) => key);
  return {
    files,
    beside: rest.filter((file) => !isTeachers(file)),
    notes:
      overruled.length > 0
        ? [`The course's settings take the place of ${listed(overruled)} in ${basename(starter)}.`]
        : [],
  };
}

async function fromOwnCopies(
  judge: LocalJudge,
  problem: Prepared,
  suite: Suite,
  handouts: Handouts,
): Promise<StarterCode> {
  const inUse = await copiesInUse(problem, suite);
  const isDeclared = (key: string): boolean => handouts.isDeclared(pathOf(problem, key));
  const open = inUse
    .filter(({ key, raw }) => raw.trim() !== '' && !isDeclared(key))
    .map(({ key }) => pathOf(problem, key));
  // To fail the only test, one slip is enough.
  const failsOnlyTest = suite.ownCopiesPass === 'none' && problem.cases.length === 1;
  if (open.length > 0 && (suite.ownCopiesPass === 'some' || failsOnlyTest))
    throw new InputError(
      'ambiguous',
      phrase`${thePaths(open)} ${failsOnlyTest ? 'fails just one test' : 'passes some tests'}, so it may be the starter code or a part of the solution. No kit was written.`,
      phrase`Name the starter code with ${theOption('starter')} or, if this is it, add ${joined(
        open.map((path) => theOption('public', theShellWord(thePath(path)))),
        ' ',
      )}`,
    );
  const isSolution = open.length > 0 && suite.ownCopiesPass === 'all';
  const spares = copiesOf(problem, suite).filter(({ key }) => !inUse.some((file) => file.key === key));
  const harmless = suite.ownCopiesPass === 'none' ? await harmlessAmong(judge, problem, suite, inUse, spares) : [];
  const keys = Object.keys(suite.ownCopies).filter(
    (key) => isDeclared(key) || (!isSolution && [...inUse, ...harmless].some((file) => file.key === key)),
  );
  const files: SourceFile[] = [];
  for (const key of keys)
    files.push(
      sourceFile(key, await handouts.readFile(pathOf(problem, key), 'the starter code'), pathOf(problem, key)),
    );
  const note = `It has no starter code: ${listed(open)} passes every test, so it stays back as the solution. Name some with ${theOption('starter')}.`;
  const given = `Handed out as the starter code, as it passes no test: ${listed(open, 20)}.`;
  return { files, beside: [], notes: open.length === 0 ? [] : [isSolution ? note : given] };
}

export function starterCode(
  judge: LocalJudge,
  problem: Prepared,
  suite: Suite,
  handouts: Handouts,
): Promise<StarterCode> {
  const starter = starterOf(problem);
  return starter ? fromStarter(starter, suite, handouts) : fromOwnCopies(judge, problem, suite, handouts);
}
