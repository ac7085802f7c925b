// Turns a problem's test files into its cases. No student's code has a part in that.
import { join } from 'node:path';
import pMap from 'p-map';
import type { Program } from '../../compile/program.ts';
import { compileTests, type Scanned, type TeacherSide } from '../../compile/suite/compile-tests.ts';
import { readSettings, settingsFor } from '../../compile/suite/settings.ts';
import { codeFrom, type Suite, type TestFile } from '../../compile/suite/suite.ts';
import { InputError } from '../../model/errors.ts';
import type { Diagnostic } from '../../model/result.ts';
import { listed, plural } from '../../model/text.ts';
import { formatOf } from '../../problem/load-problem.ts';
import { withTests } from '../../problem/test-cases.ts';
import { cacheFolder, recall } from '../../system/cache-folder.ts';
import { digestOf, shownPath, tryToWrite } from '../../system/files.ts';
import { buildDigest } from '../../system/installation.ts';
import { readProgram } from '../choose.ts';
import type { LocalJudge } from '../local-judge.ts';
import { problemFault } from '../problem-program.ts';
import { type Prepared, rulesOf } from '../rules.ts';
import { packagesOfTests } from './host.ts';
import { listFile } from './list-file.ts';
import { sideNotices } from './notices.ts';
import { assertionStyleOf, frameworkOf, readSide, requireHelpersProvided } from './read-side.ts';

interface Listed {
  suite: Suite;
  notices: string[];
  /** A right solution was needed, so the files alone do not decide the list. */
  usedSolution?: boolean;
}

async function compileRightSolution(judge: LocalJudge, problem: Prepared): Promise<Program | undefined> {
  const accepted = formatOf(problem)
    .examples(problem)
    .find(({ verdict }) => verdict === 'AC');
  const path = accepted && join(problem.solutionsFolder ?? '', accepted.name);
  if (!path) return undefined;
  const program = await judge.compile(await readProgram(judge, shownPath(path), problem), { rules: rulesOf(problem) });
  if (Array.isArray(program)) throw problemFault(path, 'does not compile', program[0] as Diagnostic);
  return program;
}

async function listAfresh(judge: LocalJudge, problem: Prepared, side: TeacherSide): Promise<Listed> {
  const { machine } = judge;
  const scanned = await machine.inSlot(() => compileTests(machine.sandbox, side, machine.signal));
  const codeOf = (key: string): [Scanned, ...Scanned[]] => Object.values(codeFrom({ code: scanned }, key)) as [Scanned];
  const targets = Object.values(scanned).flatMap(({ imports }) => Object.values(imports));
  const settings = await Promise.all(side.configs.map(readSettings));
  const unlisted = (key: string): TestFile => ({
    framework: frameworkOf(codeOf(key), side),
    settings: { ...settingsFor(key, settings), ...(assertionStyleOf(codeOf(key)) === 'chai' && { usesChai: true }) },
    tests: [],
  });
  const suite: Suite = {
    code: Object.fromEntries(Object.entries(scanned).map(([key, { scan, ...compiled }]) => [key, compiled])),
    testFiles: Object.fromEntries(side.tests.map(({ key }) => [key, unlisted(key)])),
    provided: side.provided,
    modules: [...new Set(targets.flatMap((target) => (target.kind === 'submission' ? target.id : [])))],
  };
  const paths = listed(side.tests.map(({ path }) => path));
  if (suite.modules.length === 0)
    throw new InputError(
      `${paths} imports nothing from a submission.`,
      "Import the solution by a relative path, such as './stack', that is not listed under provided.",
    );
  await requireHelpersProvided(side, suite.modules);
  const packages = await packagesOfTests(machine, problem, suite);
  let solution: Promise<Program | undefined> | undefined;
  const rightSolution = (): Promise<Program | undefined> =>
    (solution ??= compileRightSolution(judge, { ...problem, suite }));
  const all = await pMap(side.tests, ({ key }) => listFile(machine, { suite, packages }, codeOf(key), rightSolution), {
    concurrency: machine.jobs,
  }).finally(() =>
    solution?.then(
      (program) => program?.dispose(),
      () => {},
    ),
  );
  const modes = problem.runSkipped ? ['run', 'skip'] : ['run'];
  for (const [at, { key }] of side.tests.entries())
    (suite.testFiles[key] as TestFile).tests = (all[at]?.tests ?? []).filter(({ mode }) => modes.includes(mode));
  const declared = all.flatMap(({ tests }) => tests);
  const strangers = [...new Set(all.flatMap((each) => each.strangers))];
  const count = (mode: string): number => declared.filter((test) => test.mode === mode && !modes.includes(mode)).length;
  const runSkipped = 'To run those, give --run-skipped, or set runSkipped: true in problem.yaml.';
  if (declared.length === count('skip') + count('todo'))
    throw new InputError(
      `${paths} has no test to run.`,
      count('skip') > 0 ? `All are skipped. ${runSkipped}` : 'Add one, with it or test.',
    );
  const notices = [
    ...(count('skip') > 0
      ? [`Left out: ${plural(count('skip'), 'test')} skipped by skip, xit or only. ${runSkipped}`]
      : []),
    ...(count('todo') > 0 ? [`Left out: ${plural(count('todo'), 'test')} with no body.`] : []),
    ...(strangers.length > 0
      ? [
          `The tests use ${listed(strangers)}, which no test file defines, and no setup file is run. Unless solutions are to make it a global, import it: a test that reaches it fails.`,
        ]
      : []),
    ...sideNotices(side, Object.values(scanned), settings, suite.modules),
  ];
  return { suite, notices, usedSolution: (await solution) !== undefined };
}

/** The list is kept between commands, by the digest of all that went into it. */
export async function listTests<P extends Prepared>(judge: LocalJudge, problem: P): Promise<P> {
  if (!problem.testFiles) return problem;
  const side = readSide(problem.testFiles, problem.allowedPackages?.map(({ name }) => name) ?? []);
  const key = digestOf([buildDigest(), process.version, side, problem.allowedPackages, problem.runSkipped ?? false]);
  const file = cacheFolder('tests', `${key}.json`);
  const known = recall<Listed>(file);
  const found = known ?? (await listAfresh(judge, problem, side));
  if (!known && !found.usedSolution) tryToWrite(file, JSON.stringify(found));
  const { suite } = found;
  const { copies } = problem.testFiles;
  const notices = [...found.notices, ...(copies.length > 0 ? [`Left out as copies of tests: ${listed(copies)}.`] : [])];
  const tests = Object.entries(suite.testFiles).flatMap(([each, { tests: inFile }]) =>
    inFile.map(({ titles }, index) => ({ file: each, index, titles })),
  );
  return withTests({ ...problem, suite, notices: [...(problem.notices ?? []), ...notices] }, tests);
}
