// What `kit` gives to students. It has only public cases, so nothing in it earns points.
import { basename, dirname, join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { type Problem, type ProblemDefinition, SAMPLE_GROUP, type TestCase } from '../model/problem.ts';
import { listed } from '../model/text.ts';
import { isFile, namesIn, shownPath } from '../system/files.ts';
import { FILES_ENDING } from './case-folder.ts';
import { filesOfCase } from './cases.ts';
import { migrated } from './earlier-kit.ts';
import { OWN_FORMAT } from './folder-formats.ts';
import type { Format } from './format.ts';
import { scoringOf } from './groups.ts';
import { KIT_FILE, PUBLIC_FOLDER, readKitFile } from './kit-file.ts';
import { requireOwnFiles } from './links.ts';

const ONLY_PUBLIC = 'These are only the public cases. Passing them earns no points, and hidden cases may still fail.';

/** The kit's problems at, in or around a folder, which as a bare folder of cases would be worth 100 points. */
function problemsAt(folder: string): string[] {
  const home = basename(folder) === PUBLIC_FOLDER ? folder : join(folder, PUBLIC_FOLDER);
  const near = [folder, dirname(folder), ...namesIn(home).map((name) => join(home, name))];
  return near.filter((each) => isFile(join(each, KIT_FILE)));
}

function read(given: string): ProblemDefinition {
  const [folder = given, ...more] = problemsAt(given);
  if (more.length > 0)
    throw new InputError(
      `${shownPath(given)} is a kit of several problems.`,
      `Name one in its place: ${listed([folder, ...more].map(shownPath), 10)}.`,
    );
  const {
    version,
    programs,
    protocols = {},
    cases,
    testFiles,
    notices,
    starter,
    emptyFolders,
    within = [],
    ...rules
  } = readKitFile(join(folder, KIT_FILE));
  const placed = (paths: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(paths).map(([key, path]) => [key, join(folder, path)]));
  const caseOf = ({ files, ...rest }: (typeof cases)[number]): TestCase => {
    const stem = join(folder, rest.name);
    const solutionFiles = files?.map((key) => ({ key, file: join(stem + FILES_ENDING, key) }));
    return { ...rest, group: SAMPLE_GROUP, inputFile: `${stem}.in`, answerFile: `${stem}.out`, solutionFiles };
  };
  const named = [programs, testFiles?.tests, testFiles?.provided, testFiles?.others].flatMap((paths) =>
    Object.values(placed(paths ?? {})),
  );
  const [home, start] = [join(folder, ...within), starter && join(folder, starter)];
  requireOwnFiles(
    { id: basename(folder), folder },
    [home, start ?? [], named, cases.map(caseOf).flatMap(filesOfCase)].flat(),
  );
  const stored = testFiles && {
    ...{ tests: placed(testFiles.tests), provided: placed(testFiles.provided), others: placed(testFiles.others) },
    copies: [],
    emptyFolders,
    trail: [basename(folder), ...within],
    texts: testFiles.texts,
  };
  const course = stored && !rules.runner ? migrated(stored) : stored;
  const inRecord = Object.fromEntries(Object.keys(course?.texts ?? {}).map((key) => [key, join(folder, KIT_FILE)]));
  return {
    ...rules,
    ...{ format: 'kit', id: basename(folder), folder: home, casesFolder: join(home, SAMPLE_GROUP), isPublicOnly: true },
    starter: start,
    programs: placed(programs),
    protocols: Object.fromEntries(Object.entries(protocols).map(([path, name]) => [join(folder, path), name])),
    groups: [{ name: SAMPLE_GROUP, points: 0, scoring: 'per-case' }],
    cases: cases.map(caseOf),
    testFiles: course && { ...course, others: { ...course.others, ...inRecord } },
    notices: [ONLY_PUBLIC, ...notices],
  };
}

/** Which methods have a result is not worked out again, since the hidden answers had a say in that. */
function withCases(definition: ProblemDefinition): Problem {
  const problem = definition as Problem;
  if (problem.cases.length > 0 || problem.testFiles) return { ...problem, scoring: scoringOf(problem) };
  throw new InputError(
    `The kit has no case of ${problem.id} that can be run.`,
    [...(problem.notices ?? []).slice(1), 'To test your solution, run it by hand.'].join(' '),
  );
}

export const KIT: Format = {
  ...OWN_FORMAT,
  id: 'kit',
  detect: (folder) => problemsAt(folder).length > 0,
  read,
  withCases,
  checks: [],
  requireWritable({ id }) {
    throw new InputError(`${id} is part of a kit, whose cases are fixed.`, 'Keep your own in a folder of cases.');
  },
};
