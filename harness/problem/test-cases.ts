// Gives each listed test its name, its group and its points.

import { join, posix } from 'node:path';
import { uniqueIds } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import { type Group, groupOf, SAMPLE_GROUP, TOP_GROUP } from '../model/group.ts';
import { MAX_CASES } from '../model/limits.ts';
import { FAULTY_GROUP, RIGHT_CASE } from '../model/own-tests.ts';
import { phrase, thePath } from '../model/phrase.ts';
import type { Problem, TestsProblem } from '../model/problem.ts';
import { TEST_STEP, type TestCase } from '../model/test-case.ts';
import { clip } from '../model/text.ts';
import { equalShareGroups, groupsOf, scoringOf } from './groups.ts';
import { CONFIG_NAME } from './workspace.ts';

export interface FoundTest {
  /** The file's key. */
  file: string;
  /** Among that file's tests. */
  index: number;
  titles: string[];
  isPublic: boolean;
}

const spelt = (text: string): string => text.normalize().trim().replace(/\s+/g, ' ').toLowerCase();

/** Each way to name the test, with how narrow it is: any run of its folders, its file, its blocks and itself. */
function selectorsOf({ file, titles }: FoundTest): Map<string, number> {
  const path = file.split('/');
  const steps = [...path, ...titles.map(spelt)];
  const selectors = new Map<string, number>();
  for (let end = 1; end <= steps.length; end++) {
    for (let start = end - 1; start >= 0; start--) {
      const inPath = path.slice(start, end).join('/');
      const inFile = steps.slice(Math.max(start, path.length), end);
      // A run that ends deeper is narrower, and of two that end together, the longer.
      const narrowness = end * steps.length - start;
      selectors.set(spelt([inPath, ...inFile].filter(Boolean).join(TEST_STEP)), narrowness);
    }
  }
  // `stack` also names stack.test.ts.
  const fileName = spelt(posix.basename(file));
  const stem = fileName.replace(/(\.(test|spec))?\.\w+$/, '');
  return selectors.set(stem, Math.max(selectors.get(stem) ?? 0, selectors.get(fileName) ?? 0));
}

/** The group that names the test most narrowly. A public test and a hidden one never share a group. */
function groupFor(test: FoundTest, groups: Group[]): string | undefined {
  const selectors = selectorsOf(test);
  const rankOf = ({ name, tests = [name] }: Group): number =>
    Math.max(0, ...tests.map((each) => selectors.get(spelt(each.replace(/^\.\/|\/$/g, ''))) ?? 0));
  const eligible = groups.filter(
    (group) => (groupOf(`${group.name}/`) === SAMPLE_GROUP) === test.isPublic && rankOf(group) > 0,
  );
  const [best] = eligible.sort((left, right) => rankOf(right) - rankOf(left));
  return best?.name ?? (test.isPublic ? SAMPLE_GROUP : groups.length === 0 ? TOP_GROUP : undefined);
}

/** Every test must be in a group and every selector must choose some, or scores would be wrong in silence. */
function requireSoundGroups({ groups, folder }: Problem, tests: FoundTest[]): void {
  const config = thePath(join(folder, CONFIG_NAME));
  for (const group of groups) {
    for (const selector of group.tests ?? [group.name]) {
      const alone = groups.map((each) => (each === group ? { ...each, tests: [selector] } : each));
      if (tests.some((test) => groupFor(test, alone) === group.name)) continue;
      throw new InputError(
        'bad-problem',
        phrase`In ${config}, "${selector}" chooses no test for the group "${group.name}".`,
        `Name a folder, a test file, a describe block or a test, such as "${tests.at(-1)?.titles[0]}". A skipped test does not count, and one under sample/ is in the group sample.`,
      );
    }
  }
  const stray = tests.find((test) => groupFor(test, groups) === undefined);
  if (!stray) return;
  throw new InputError(
    'bad-problem',
    `The test "${[stray.file, ...stray.titles].join(TEST_STEP)}" is in no group.`,
    phrase`List its file, its describe block or its name under groups in ${config}.`,
  );
}

export function withTests<P extends Problem & TestsProblem>(problem: P, tests: FoundTest[]): P {
  if (tests.length > MAX_CASES)
    throw new InputError('too-large', `${problem.id} has over ${MAX_CASES} tests.`, 'Split the problem.');
  requireSoundGroups(problem, tests);
  const unique = uniqueIds();
  const found = tests.map((test): TestCase => {
    const { file, index, titles } = test;
    const group = groupFor(test, problem.groups) as string;
    const place = `${file}/`.startsWith(`${group}/`) ? file.slice(group.length + 1) : file;
    const name = unique(
      `${group}/${[place, ...titles.map((title) => clip(title, 200))].filter(Boolean).join(TEST_STEP)}`,
    );
    const path = problem.kind.files.tests[file] ?? problem.kind.files.others[file] ?? problem.folder;
    return { name, group, inputFile: path, answerFile: path, test: { file, index } };
  });
  const groups = groupsOf(problem, found);
  const cases = groups.flatMap(({ name }) => found.filter(({ group }) => group === name));
  return { ...problem, groups, cases, scoring: scoringOf({ groups, cases }) };
}

/** Where the student's tests are marked. A case's `index` is 0 for the right version, and counts the faulty ones from 1. */
export function withFaultyCases<P extends Problem>(problem: P, faultyCount: number): P {
  // A case needs files, though nothing in these is used.
  const { inputFile, answerFile } = problem.cases[0] as TestCase;
  const cases = Array.from(
    { length: 1 + faultyCount },
    (_, index): TestCase => ({
      name: index === 0 ? RIGHT_CASE : `${FAULTY_GROUP}/${index}`,
      group: index === 0 ? SAMPLE_GROUP : FAULTY_GROUP,
      inputFile,
      answerFile,
      test: { file: '', index },
    }),
  );
  const groups = equalShareGroups(cases);
  return { ...problem, groups, cases, scoring: scoringOf({ groups, cases }) };
}
