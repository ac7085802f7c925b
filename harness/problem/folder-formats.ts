// tiltyard's own format, and a bare folder of cases, which is that format with everything left out.

import { basename, dirname, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../model/errors.ts';
import type { ExampleSolution } from '../model/example.ts';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import { hasCases, type Problem, type ProblemDefinition } from '../model/problem.ts';
import { byName } from '../model/text.ts';
import { VERDICT_NAMES, type Verdict } from '../model/verdict.ts';
import { isFile, isFolder, namesIn, readText, shownPath } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { bareFolder } from './bare-folder.ts';
import { readCallCases } from './call-cases.ts';
import { filesOfCase, requirePrintable, samplesAmong } from './cases.ts';
import { readConfig } from './config.ts';
import type { Format } from './format.ts';
import { groupsOf, scoringOf } from './groups.ts';
import { type CaseList, listCases } from './layout/list-cases.ts';
import { requireOwnFiles } from './links.ts';
import { findPrograms, findProgramsAmongCases } from './programs.ts';
import { asTestProblem, publicTestsOf, requireNoTestSettings } from './test-files.ts';
import { CONFIG_NAME } from './workspace.ts';

const EARNABLE = (Object.keys(VERDICT_NAMES) as Verdict[]).filter((verdict) => verdict !== 'JE');

/** Beside test files, Validator.ts or Generator.ts is what is being tested. Most folders give the same either way. */
function unlessTested(plain: ProblemDefinition, generous: ProblemDefinition): ProblemDefinition {
  return !isDeepStrictEqual(plain, generous) && quietly(() => asTestProblem(plain)) ? plain : generous;
}

function configuredFolder(folder: string, isExact = false): ProblemDefinition {
  const { title, source, limits, comparison, tolerance, groups, ...config } = readConfig(join(folder, CONFIG_NAME));
  const id = basename(folder);
  const companion = (kind: string): string => {
    const isInWorkspace = basename(dirname(folder)) === 'problems' && !isFolder(join(folder, kind));
    return isInWorkspace ? resolve(folder, '..', '..', kind, id) : join(folder, kind);
  };
  const statementFile = join(folder, 'statement.md');
  requireOwnFiles({ id, folder }, [companion('testcases'), companion('solutions')]);
  const found = findPrograms(folder, isExact);
  const rival = config.call && (found.programs.driver ?? found.programs.interactor);
  if (rival)
    throw new InputError(`${shownPath(rival)} cannot be used together with "call" in ${CONFIG_NAME}.`, 'Remove one.');
  return {
    format: 'tiltyard',
    id,
    title: title ?? id,
    source,
    folder,
    casesFolder: companion('testcases'),
    solutionsFolder: companion('solutions'),
    statementFile: isFile(statementFile) ? statementFile : undefined,
    limits: {
      timeMs: limits?.time ? Math.round(limits.time * 1000) : DEFAULT_LIMITS.timeMs,
      memoryMiB: limits?.memory ?? DEFAULT_LIMITS.memoryMiB,
      outputMiB: limits?.output ?? DEFAULT_LIMITS.outputMiB,
    },
    hasOwnTimeLimit: limits?.time !== undefined,
    hasOwnMemoryLimit: limits?.memory !== undefined,
    comparison: { mode: comparison ?? (config.call ? 'values' : 'lines'), tolerance },
    oneQueryPerLine: config.oneQueryPerLine ?? false,
    bruteForceMaxBytes: config.bruteForceMaxBytes,
    call: config.call,
    packages: config.packages,
    runner: config.runner,
    provided: config.provided,
    submitted: config.submitted,
    publicTests: config.public,
    classpath: config.classpath,
    runSkipped: config.runSkipped,
    groups: (groups ?? []).map(({ scoring = 'all-or-nothing', ...group }) => ({ ...group, scoring })),
    ...found,
  };
}

/** A program may have changed the cases or the groups of a problem that it loaded, so the tree is always made anew. */
function withCases(definition: ProblemDefinition): Problem {
  if (hasCases(definition)) return { ...definition, ...readCallCases(definition), scoring: scoringOf(definition) };
  const ofTests = asTestProblem(definition);
  if (ofTests) {
    requireOwnFiles(ofTests, Object.values(ofTests.testFiles?.tests ?? {}));
    return withCases(ofTests);
  }
  requireNoTestSettings(definition);
  return withListedCases(definition, listCases(definition));
}

export function withListedCases(definition: ProblemDefinition, { cases: found, notices: unused }: CaseList): Problem {
  const notices = [...(definition.notices ?? []), ...unused];
  requireOwnFiles(definition, found.flatMap(filesOfCase));
  for (const testCase of found) requirePrintable(testCase, definition.limits);
  const groups = groupsOf(definition, found);
  const cases = groups.flatMap(({ name }) => found.filter(({ group }) => group === name));
  return withCases({ ...definition, groups, cases, ...(notices.length > 0 && { notices }) });
}

/** Each is expected to get the verdict that its folder is named for. */
function examples({ solutionsFolder: root, testFiles, programs }: ProblemDefinition): ExampleSolution[] {
  if (!root) return [];
  const contentsOf = (folder: string): string[] =>
    namesIn(join(root, folder))
      .filter((name) => !/\.(md|txt)$/i.test(name))
      .sort(byName);
  const folders: string[] = EARNABLE.map((verdict) => VERDICT_NAMES[verdict]);
  const stray = contentsOf('').find((name) => !folders.includes(name));
  if (stray) {
    throw new InputError(`${shownPath(join(root, stray))} names no verdict.`, `Use the folders ${folders.join(', ')}.`);
  }
  // Tests have no answers for a reference to write. It has only to pass them.
  const reference = testFiles && programs.reference ? [relative(root, programs.reference)] : [];
  return EARNABLE.flatMap((verdict) =>
    [
      ...(verdict === 'AC' ? reference : []),
      ...contentsOf(VERDICT_NAMES[verdict]).map((entry) => `${VERDICT_NAMES[verdict]}/${entry}`),
    ].map((name) => ({ name, verdict, requirements: [] })),
  );
}

export const OWN_FORMAT: Format = {
  id: 'tiltyard',
  detect: (folder) => isFile(join(folder, CONFIG_NAME)),
  read: (folder) => unlessTested(configuredFolder(folder, true), configuredFolder(folder)),
  withCases,
  examples,
  statement(problem) {
    if (!problem.statementFile) return undefined;
    requireOwnFiles(problem, [problem.statementFile]);
    return readText(problem.statementFile);
  },
  samples: (problem) => (problem.testFiles ? publicTestsOf(problem) : samplesAmong(problem.cases)),
  checks: [
    'inputs are valid',
    'answers match the reference',
    'reference and brute force agree',
    'generated cases are current',
  ],
};

export const BARE_FOLDER: Format = {
  ...OWN_FORMAT,
  id: 'bare',
  detect: () => true,
  read(folder) {
    const nearMiss = namesIn(folder).find((name) => /^problem\.ya?ml$/i.test(name));
    if (!nearMiss)
      return unlessTested(bareFolder(folder), { ...bareFolder(folder), ...findProgramsAmongCases(folder) });
    throw new InputError(`${shownPath(join(folder, nearMiss))} would be ignored.`, `Rename it to ${CONFIG_NAME}.`);
  },
};
