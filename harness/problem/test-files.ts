// A problem whose cases are the tests in its jest or vitest files.
import { join, posix } from 'node:path';
import { InputError } from '../model/errors.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import { type ProblemDefinition, SAMPLE_GROUP, type Sample, type TestFiles } from '../model/problem.ts';
import { hiding, isFile, namesIn, pathsUnder, readText, shownPath } from '../system/files.ts';
import { findCaseFiles } from './layout/find-cases.ts';
import { CONFIG_NAME } from './workspace.ts';

export const TEST_FILE = /\.(test|spec)\.[cm]?[jt]sx?$/i;
const JESTS_OTHERS = /(^|\/)(__tests__\/.*|test|spec)\.[cm]?[jt]sx?$/i;
export const NAMED_LIKE_A_TEST = /(^|\/)(__tests__\/.*|test_[^/]*|([^/]*[-_])?(test|spec)s?)\.[cm]?[jt]sx?$/i;
/** These hold copies of the tests: a build's, or other people's. */
const COPIES = /(^|\/)(dist|build|out|coverage|solutions?|submissions|reports)\//i;
const MOST_FILES = 500;
/** Test runners put no limit on a test that computes, and real suites have some that take seconds. */
const DEFAULT_TIME_MS = 10_000;
/** Nor on memory, and a spy keeps every call that it gets. */
const DEFAULT_MEMORY_MIB = 1024;

/** By key. The cases' folder, where it is another, is laid over the problem's. */
function filesOf({ folder, casesFolder }: ProblemDefinition): Map<string, string> {
  const list = (path: string): string[] => namesIn(path).filter((name) => join(path, name) !== casesFolder);
  return new Map([folder, casesFolder].flatMap((root) => pathsUnder(root, list).map((key) => [key, join(root, key)])));
}

function providedAmong(
  files: Map<string, string>,
  { folder, provided = [] }: ProblemDefinition,
  sign: RegExp,
): TestFiles['provided'] {
  const keys = provided.flatMap((typed) => {
    const name = posix.normalize(typed.replaceAll('\\', '/')).replace(/\/$/, '');
    // It may be spelt as an import spells it.
    const stemOf = (key: string): string => key.replace(/\.([cm]?[jt]s|json)$/, '');
    const exact = [...files.keys()].filter((key) => key === name || key.startsWith(`${name}/`));
    const found = exact.length > 0 ? exact : [...files.keys()].filter((key) => stemOf(key) === stemOf(name));
    if (found.length > 0) return found;
    throw new InputError(
      `${shownPath(join(folder, CONFIG_NAME))} lists "${typed}" under provided, and ${shownPath(folder)} has no such file.`,
      'Give a file or folder inside the problem, by its path from there.',
    );
  });
  return Object.fromEntries(keys.filter((key) => !sign.test(key)).map((key) => [key, files.get(key) as string]));
}

function findTestFiles(definition: ProblemDefinition): TestFiles | undefined {
  const { programs, call, folder } = definition;
  if (programs.generator || programs.driver || call) return undefined;
  const cases = [...findCaseFiles(definition.casesFolder).values()];
  if (cases.some(({ isLoose }) => !isLoose)) return undefined;
  const files = filesOf(definition);
  const testsBy = (name: RegExp): [string, string][] =>
    [...files].filter(([key, path]) => name.test(key) && !COPIES.test(key) && isFile(path));
  // Beside files with a more usual name, one that is only named like a test is likelier a helper or a draft.
  const signs = cases.length > 0 ? [TEST_FILE] : [TEST_FILE, JESTS_OTHERS, NAMED_LIKE_A_TEST];
  const sign = signs.find((each) => testsBy(each).length > 0);
  if (!sign) return undefined;
  const tests = testsBy(sign);
  const unusable = programs.checker ?? programs.interactor;
  if (unusable)
    throw new InputError(`${shownPath(unusable)} has no part in a problem of test files.`, 'Remove it, or add cases.');
  const provided = providedAmong(files, definition, sign);
  if (tests.length + Object.keys(provided).length > MOST_FILES)
    throw new InputError(`${shownPath(folder)} has over ${MOST_FILES} test and provided files.`, 'Split the problem.');
  const isOther = (key: string): boolean => !sign.test(key) && !COPIES.test(key) && !Object.hasOwn(provided, key);
  return {
    tests: Object.fromEntries(tests),
    provided,
    copies: [...files.keys()].filter((key) => sign.test(key) && COPIES.test(key)),
    others: Object.fromEntries([...files].filter(([key]) => isOther(key))),
  };
}

/** With its test files, and as yet no cases. Nothing if it is a problem of another kind. */
export function asTestProblem<P extends ProblemDefinition>(definition: P): P | undefined {
  const testFiles = definition.cases ? undefined : hiding(definition.handedIn, () => findTestFiles(definition));
  if (!testFiles) return undefined;
  const limits = {
    ...definition.limits,
    ...(!definition.hasOwnTimeLimit && { timeMs: DEFAULT_TIME_MS }),
    ...(!definition.hasOwnMemoryLimit && { memoryMiB: DEFAULT_MEMORY_MIB }),
  };
  return { ...definition, testFiles, cases: [], limits };
}

export const isPublicFile = (key: string): boolean => key.split('/').slice(0, -1).includes(SAMPLE_GROUP);

export function publicTests({ tests }: TestFiles): Sample[] {
  return Object.entries(tests).flatMap(([name, path]) =>
    isPublicFile(name) ? { name, tests: readText(path, MAX_CASE_MIB) } : [],
  );
}

/** For a command that makes up inputs. */
export function requireInputs(definition: ProblemDefinition): void {
  if (!definition.testFiles && !asTestProblem(definition)) return;
  throw new InputError(
    `${definition.id} is made of test files, which take no input to vary.`,
    'Use "tiltyard run". To stress a function, name it under call in problem.yaml.',
  );
}

/** For a problem of any other kind. */
export function requireNoTestSettings({ id, provided, runSkipped, groups }: ProblemDefinition): void {
  const unused =
    (provided && 'provided') ||
    (runSkipped && 'runSkipped') ||
    (groups.some(({ tests }) => tests) && "A group's tests");
  if (!unused) return;
  throw new InputError(
    `${unused} has no effect on ${id}: it is for a problem that has test files, and no cases, generator, call or driver.`,
    'Leave it out.',
  );
}
