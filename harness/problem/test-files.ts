// A problem whose cases are the tests that a course's own runner finds.

import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { SAMPLE_GROUP } from '../model/group.ts';
import type { TestFiles, TestsKind } from '../model/kind.ts';
import { DEFAULT_LIMITS, type Limits, MAX_CASE_MIB } from '../model/limits.ts';
import { phrase, thePath } from '../model/phrase.ts';
import type { ProblemDefinition, TestsProblem } from '../model/problem.ts';
import type { Sample } from '../model/test-case.ts';
import { hiding, isFolder, readText } from '../system/files.ts';
import { limitsIn, type ProblemConfig } from './config.ts';
import { courseFilesOf, isSettings, matcherOf, projectAround } from './course-files.ts';
import { findCaseFiles } from './layout/find-cases.ts';
import { CONFIG_NAME } from './workspace.ts';

/** Nothing but a test has such a name. */
export const TEST_FILE = /\.(test|spec)\.[cm]?[jt]sx?$|(^|\/)(test_\w+|\w+_test)\.py$|\wTests?\.java$/;
const WITH_TEST_WORD = /(^|\/)(test_[^/]*|([^/]*[-_.])?(test|spec)s?|[^/]*\.test-d|test-cases)\.([cm]?[jt]sx?|py)$/i;
/** Only the capital tells TestAccount.java from Testimonial.java. */
const WITH_TEST_HUMP = /(^|\/)Test[A-Z\d_]\w*\.java$|\wSpec\.[jt]s$/;
const IN_TEST_FOLDER = /(^|\/)(__tests__|tests?|specs?)\/.*\.([cm]?[jt]sx?|py|java)$/;
/** These hold copies of the tests, a build's or other people's, or else a model answer. */
const COPIES = /(^|\/)(dist|build|out|target|coverage|solutions?|submissions|reports)\//i;
const ANSWERS = /(^|\/)solutions?\//i;
/** Test runners put no limit on time or memory. Real suites have tests that take seconds, and a spy keeps every call. */
const TEST_LIMITS: Limits = { ...DEFAULT_LIMITS, timeMs: 10_000, memoryMiB: 1024 };

type TestChoice = Pick<TestsKind, 'runner' | 'provided' | 'publicTests'>;

export const isNamedLikeTest = (key: string): boolean => WITH_TEST_WORD.test(key) || WITH_TEST_HUMP.test(key);

/** By its path alone. The runner has the last word. */
export function mayBeTest(key: string): boolean {
  if (isSettings(key) || /(^|\/)src\/main\//.test(key)) return false;
  return TEST_FILE.test(key) || isNamedLikeTest(key) || IN_TEST_FOLDER.test(key);
}

function requireMatches(keys: string[], folder: string, { provided, publicTests }: TestChoice): void {
  for (const [setting, patterns] of [
    ['provided', provided],
    ['public', publicTests],
  ] as const) {
    const idle = patterns.find((pattern) => !keys.some(matcherOf([pattern])));
    if (idle === undefined) continue;
    throw new InputError(
      'bad-problem',
      phrase`${thePath(join(folder, CONFIG_NAME))} lists "${idle}" under ${setting}, and ${thePath(folder)} has no such file.`,
      'Give a file or folder inside the problem, by its path from there.',
    );
  }
}

function findTestFiles(definition: ProblemDefinition, choice: TestChoice): TestFiles | undefined {
  const { programs, kind } = definition;
  const { runner, provided: patterns } = choice;
  if (!runner && (programs.generator || programs.driver || kind.type === 'call')) return undefined;
  const cases = runner ? [] : [...findCaseFiles(definition.casesFolder).values()];
  if (cases.some(({ isLoose }) => !isLoose)) return undefined;
  const [{ paths: all, emptyFolders }, isProvided] = [courseFilesOf(definition, patterns), matcherOf(patterns)];
  const files = all.filter(([key]) => !COPIES.test(key) || isProvided(key));
  const tests = files.filter(([key]) => mayBeTest(key));
  // Beside what may be cases, a test.js is likelier a draft.
  if (!runner && !tests.some(([key]) => cases.length === 0 || TEST_FILE.test(key))) return undefined;
  const unusable = programs.checker ?? programs.interactor ?? programs.driver ?? programs.generator;
  if (unusable)
    throw new InputError(
      'bad-problem',
      phrase`${thePath(unusable)} has no part in a problem of test files.`,
      'Remove it, or add cases.',
    );
  requireMatches(
    files.map(([key]) => key),
    definition.folder,
    choice,
  );
  const { trail, settings } = projectAround(definition.folder);
  return {
    tests: Object.fromEntries(tests),
    provided: Object.fromEntries(files.filter(([key]) => isProvided(key))),
    others: { ...settings, ...Object.fromEntries(files.filter(([key]) => !mayBeTest(key) && !isProvided(key))) },
    copies: all.flatMap(([key]) => (TEST_FILE.test(key) && COPIES.test(key) && !isProvided(key) ? key : [])),
    answers: all.flatMap(([key]) => (ANSWERS.test(key) && !isProvided(key) ? key : [])),
    emptyFolders: emptyFolders.filter((key) => !COPIES.test(`${key}/`)),
    trail,
  };
}

/** For the formats, while they settle a folder's kind. Nothing if it is a problem of another kind. */
export function readAsTests(definition: ProblemDefinition, config: ProblemConfig): TestsProblem | undefined {
  const choice = { runner: config.runner, provided: config.provided ?? [], publicTests: config.public ?? [] };
  const files = findTestFiles(definition, choice);
  if (!files) return undefined;
  const starter = join(definition.folder, 'starter');
  return {
    ...definition,
    kind: {
      type: 'tests',
      files,
      ...choice,
      submitted: config.submitted,
      classpath: config.classpath ?? [],
      runSkipped: config.runSkipped ?? false,
      starter: isFolder(starter) ? starter : undefined,
    },
    limits: limitsIn(config, TEST_LIMITS),
  };
}

/** For one that was read before it was known what is handed in. */
export function withoutHandedInFiles(problem: TestsProblem): TestsProblem {
  const files = hiding(problem.request.handedIn, () => findTestFiles(problem, problem.kind));
  return files ? { ...problem, kind: { ...problem.kind, files } } : problem;
}

/** Whether the teacher has made a file public, by its folder or in problem.yaml. In a kit, all are. */
export function publicnessIn({ kind, isPublicOnly }: TestsProblem): (key: string) => boolean {
  const isListed = matcherOf(kind.publicTests);
  return (key) => isPublicOnly || isListed(key) || key.split('/').slice(0, -1).includes(SAMPLE_GROUP);
}

export function publicTestsOf(problem: TestsProblem): Sample[] {
  const isPublic = publicnessIn(problem);
  return Object.entries(problem.kind.files.tests).flatMap(([name, path]) =>
    isPublic(name) ? { name, tests: readText(path, MAX_CASE_MIB) } : [],
  );
}

/** For a command that makes up inputs. */
export function requireInputs(definition: ProblemDefinition): void {
  if (definition.kind.type !== 'tests') return;
  throw new InputError(
    'unsupported',
    `${definition.id} is made of test files, which take no input to vary.`,
    'Use "tiltyard run". To stress a function, name it under call in problem.yaml.',
  );
}

/** For a problem of any other kind. */
export function requireNoTestSettings(id: string, config: ProblemConfig): void {
  const { provided, submitted, classpath, runSkipped, groups = [] } = config;
  const settings = { provided, submitted, public: config.public, classpath, runSkipped };
  const [unused] =
    Object.entries({ ...settings, "A group's tests": groups.some(({ tests }) => tests) }).find(([, value]) => value) ??
    [];
  if (!unused) return;
  throw new InputError(
    'bad-usage',
    `${unused} has no effect on ${id}: it is for a problem that has test files, and no cases, generator, call or driver.`,
    'Leave it out. If the cases are only data for your tests, name their runner, as in "runner: pytest".',
  );
}
