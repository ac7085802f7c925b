// For a command that names only a solution: the problem or the cases that it lies with.

import { basename, dirname, extname, join, parse } from 'node:path';
import { isInBuiltInLanguage } from '../compile/languages/file-facts.ts';
import { InputError } from '../model/errors.ts';
import { REGRESSION_GROUP } from '../model/group.ts';
import { phrase, thePath } from '../model/phrase.ts';
import type { Problem, ProblemDefinition } from '../model/problem.ts';
import { withRequest } from '../model/request.ts';
import { shellWord } from '../model/text.ts';
import { isFile, isFolder, isInside, meantPath, namesIn, shownPath } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { BARE_FORMAT, bareFolder } from './bare-folder.ts';
import { withListedCases } from './folder-formats.ts';
import { type CaseFiles, findCaseFiles } from './layout/find-cases.ts';
import { refuseForeignFormat } from './layout/foreign-formats.ts';
import { type CaseChoice, LeftOut, listCases } from './layout/list-cases.ts';
import { type FolderContents, listFiles } from './layout/list-files.ts';
import { markAbove, ownMarkOf } from './layout/nested.ts';
import { CASES_FOLDER, holdsOnlyCases, isNamedForCases } from './layout/outside.ts';
import { partsOf } from './layout/pair-up.ts';
import { loadDefinition, withCases } from './load-problem.ts';
import { limitsOfProb, probFileOf, readProb } from './packed/prob.ts';
import { findProgramsAmongCases, mentions, withPrograms } from './programs.ts';
import { readAsTests, TEST_FILE } from './test-files.ts';
import { findWorkspace, problemIds } from './workspace.ts';

const homeOf = (solution: string): string => meantPath(isFolder(solution) ? solution : dirname(solution));

/** The problem that the solution lies in, or that a workspace files it under. */
function problemAround(solution: string): string | undefined {
  const home = homeOf(solution);
  if (ownMarkOf(home)) return home;
  const workspace = findWorkspace(home) ?? home;
  const filedUnder = problemIds(workspace).find((id) => isInside(join(workspace, 'solutions', id), home));
  if (filedUnder) return join(workspace, 'problems', filedUnder);
  const above = markAbove(home, 3);
  const solutions = above && quietly(() => loadDefinition(dirname(above)).solutionsFolder);
  return solutions && isInside(solutions, home) ? dirname(above) : undefined;
}

function withProgramsBeside(definition: ProblemDefinition, solution: string): ProblemDefinition {
  return withRequest(withPrograms(definition, findProgramsAmongCases(homeOf(solution))), { isUsersOwn: true });
}

/** Without cases, unless the problem's format reads them with the rest. */
export function definitionBeside(solution: string): ProblemDefinition {
  const [problem, home] = [problemAround(solution), homeOf(solution)];
  if (problem) return withRequest(loadDefinition(problem), { isUsersOwn: true });
  const prob = quietly(() => probFileOf(meantPath(solution)));
  const limits = prob && quietly(() => limitsOfProb(prob));
  return withProgramsBeside({ ...bareFolder(home), ...(limits && { limits }) }, solution);
}

/** Only the problem in whose own folder the file lies. Further off, it may be meant as one of three loose files. */
export function definitionAround(solution: string): ProblemDefinition | undefined {
  return isFile(solution) && ownMarkOf(homeOf(solution)) ? definitionBeside(solution) : undefined;
}

/** The cases that CPH has saved for it, or else why they cannot be judged. */
function savedByCph(solution: string): ProblemDefinition | InputError | undefined {
  try {
    const file = probFileOf(meantPath(solution));
    return file ? withProgramsBeside(readProb(file), solution) : undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What `stress --save` stores has a hash for its name, which may begin like a program's by chance. */
const HASHED = new RegExp(`(?<=(^|/)${REGRESSION_GROUP}/)[\\da-f]{8}$`);

/** a1, a_big and tests/a/1 are named for a.cpp, and abc1 is not. */
function isNamedFor(program: string, caseName: string): boolean {
  const stem = parse(program).name.toLowerCase();
  const isLonger = (rest: string): boolean => (/\d$/.test(stem) ? /^[\p{L}\p{N}]/u : /^\p{L}/u).test(rest);
  return caseName
    .replace(HASHED, '')
    .toLowerCase()
    .split('/')
    .some((step) => step.startsWith(stem) && !isLonger(step.slice(stem.length)));
}

/** One folder often holds a whole contest. A case then goes to the program with the longest name that fits it. */
function objectionFor(solution: string, home: string, found: Map<string, CaseFiles>): CaseChoice['objection'] {
  const own = basename(solution);
  const programs = [own, ...namesIn(home).filter((name) => isInBuiltInLanguage(name) || extname(name) === extname(own))]
    .filter((name) => extname(name) !== '' || name === own)
    .sort((left, right) => parse(right).name.length - parse(left).name.length);
  const ownerOf = (name: string): string | undefined =>
    programs.find(
      (program) => isNamedFor(program, name) && (program === own || !CASES_FOLDER.test(parse(program).name)),
    );
  const isWhole = ({ inputs, answers, extras }: CaseFiles): boolean =>
    inputs.length + extras.length > 0 && answers.length > 0;
  const hasOwn = [...found].some(([name, files]) => isWhole(files) && ownerOf(name) === own);
  return (name: string, files: CaseFiles): string | undefined => {
    if (!isWhole(files)) return 'A case needs both an input and an answer.';
    const owner = ownerOf(name);
    if (hasOwn) return owner === own ? undefined : `Only the cases that are named for ${own} are judged.`;
    return owner && 'They are named for another program.';
  };
}

function filesBeside(solution: string): { listing: FolderContents; passedOver: string[] } {
  const home = homeOf(solution);
  const passedOver: string[] = [];
  const listing = listFiles(home, (name) => {
    if (isNamedForCases(home, name) || isNamedFor(solution, name)) return true;
    passedOver.push(join(home, name));
    return false;
  });
  return { listing, passedOver: passedOver.filter(holdsOnlyCases) };
}

/** The cases among the files beside it that are its to be judged on. */
function ownCasesBeside(solution: string): [name: string, files: CaseFiles][] {
  const home = homeOf(solution);
  const found = quietly(() => findCaseFiles(home, filesBeside(solution))) ?? new Map<string, CaseFiles>();
  const objection = objectionFor(solution, home, found);
  return [...found].filter(([name, files]) => !objection?.(name, files));
}

/** Where only the cases that are named for a solution are its own, one that is saved for it has to be so named. */
export function savedPrefixFor(solution: string, { origin, request }: ProblemDefinition): string {
  const isLoose = origin.format === BARE_FORMAT && request.isUsersOwn;
  const hasOwn = isLoose && ownCasesBeside(solution).some(([name]) => isNamedFor(solution, name));
  return hasOwn ? `${parse(solution).name}-` : '';
}

/** As './a' and './a.js' name a.ts, and './algo' does not. */
const namesModule = (file: string, solution: string): boolean =>
  mentions(file, ...["'", '"', '`', '.'].map((end) => `/${parse(solution).name}${end}`));

/** `adjust` applies the command's own settings, before the cases are checked against them. */
export function problemBeside(solution: string, adjust: (definition: ProblemDefinition) => ProblemDefinition): Problem {
  const [beside, home, leftOut] = [definitionBeside(solution), homeOf(solution), new LeftOut()];
  if (beside.origin.format !== BARE_FORMAT) return withCases(adjust(beside));
  const onFolder = `tiltyard run ${shellWord(shownPath(home))} ${shellWord(solution)}`;
  const saved = savedByCph(solution);
  if (saved && !(saved instanceof InputError)) {
    const outranked = ownCasesBeside(solution).flatMap(([, files]) => partsOf(files).map(shownPath));
    leftOut.add(`CPH's cases come first. For these: ${onFolder}`, outranked);
    return withCases(adjust({ ...saved, notices: [...saved.notices, ...leftOut.notices] }));
  }
  refuseForeignFormat(home);
  const definition = saved ? { ...beside, notices: [...beside.notices, saved.message] } : beside;
  const { listing, passedOver } = filesBeside(solution);
  const found = findCaseFiles(home, { listing });
  const areLoose = [...found.values()].every(({ isLoose }) => isLoose);
  const ofTests = areLoose ? quietly(() => readAsTests(definition, {})) : undefined;
  const objection = objectionFor(solution, home, found);
  // A test.js that does not name it is more likely a scratch file.
  const tests = Object.values(ofTests?.kind.files.tests ?? {}).filter(
    (file) => TEST_FILE.test(file) || namesModule(file, solution),
  );
  // Loose cases may be the fixtures of its tests. But tests that never name it are likelier a library's.
  const hasCases = [...found].some(([name, files]) => !objection?.(name, files));
  const isTested = isFolder(solution) || tests.some((file) => namesModule(file, solution));
  if (ofTests && tests.length > 0 && (isTested || !hasCases)) return withCases(adjust(ofTests));
  leftOut.add(`They do not name ${basename(solution)}. To judge by them: ${onFolder}`, tests.map(shownPath));
  leftOut.add('To judge the cases there, name the folder before the solution.', passedOver.map(shownPath));
  const lack =
    saved ??
    new InputError(
      'not-found',
      phrase`There are no cases beside ${thePath(solution)}.`,
      'Put 1.in and 1.out there or in tests/, or name a problem or a folder of cases before the solution.',
    );
  const adjusted = adjust(definition);
  return withListedCases(adjusted, listCases(adjusted, { listing, objection, lack, leftOut }));
}
