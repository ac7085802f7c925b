// Finds a problem's own programs by their names, and accounts for each file that only looks like one.

import { basename, join, parse } from 'node:path';
import { isHeader, isInAuthoringLanguage, isInBuiltInLanguage, isObjectFile } from '../compile/languages/file-facts.ts';
import { InputError } from '../model/errors.ts';
import { joined, phrase, theOption, thePath } from '../model/phrase.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import {
  type ProblemPrograms,
  type ProgramRole,
  SOLUTION_MODULE,
  type UnusedProgram,
} from '../model/problem-programs.ts';
import { isFile, namesIn, readText, shownPath } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { hasTestlibName, liesWithTestlib, mayLeaveOutput } from './testlib.ts';
import { CONFIG_NAME } from './workspace.ts';

export interface FoundPrograms {
  programs: ProblemPrograms;
  unused: UnusedProgram[];
  notices: string[];
}

const STEMS = {
  generator: 'generator',
  validator: 'validator',
  reference: 'reference',
  bruteForce: 'brute-force',
  checker: 'checker',
  interactor: 'interactor',
  driver: 'driver',
} satisfies Record<ProgramRole, string>;

const AUTHORING_MODULE = 'tiltyard/authoring';
const NO_PROGRAM = /\.(md|txt|pdf|tex|html?|png|jpe?g|svg|json|ya?ml|toml|xml|csv|log|in|out|ans|files|bak|zip)$/i;

export function mentions(file: string, ...spellings: string[]): boolean {
  const text = isInAuthoringLanguage(file) ? quietly(() => readText(file)) : undefined;
  return spellings.some((spelling) => text?.includes(spelling));
}

/** In any letter case, with or without separators: Java has to spell it BruteForce. */
const hasStemOf = (role: ProgramRole, name: string): boolean =>
  parse(name).name.replace(/[-_ ]/g, '').toLowerCase() === role.toLowerCase();

export function filesNamedFor(role: ProgramRole, folder: string): string[] {
  const isNamed = (name: string): boolean => hasStemOf(role, name) || hasTestlibName(role, join(folder, name));
  return namesIn(folder)
    .filter((name) => !NO_PROGRAM.test(name) && !isHeader(name) && !isObjectFile(name) && isNamed(name))
    .map((name) => join(folder, name))
    .filter((path) => isFile(path) || namesIn(path).some((name) => isInBuiltInLanguage(name)));
}

function spelledExactly(
  role: ProgramRole,
  folder: string,
  isWanted = (name: string): boolean => !/\.(md|txt)$/.test(name),
): string | undefined {
  const files = namesIn(folder)
    .filter((name) => parse(name).name === STEMS[role] && isWanted(name))
    .map((name) => join(folder, name));
  if (files.length > 1)
    throw new InputError('ambiguous', phrase`${joined(files.map(thePath), ' and ')} both exist.`, 'Keep one.');
  return files[0];
}

const unused = (role: ProgramRole, file: string, why: string, fix: string): UnusedProgram => ({
  role,
  file,
  complaint: `${shownPath(file)} is not used, ${why}.`,
  fix,
});

/** Editors and browsers add .txt, and Windows then hides it. */
export function savedAsText(role: ProgramRole, folder: string): UnusedProgram[] {
  return namesIn(folder).flatMap((name) => {
    const { name: meant, ext } = parse(name);
    if (ext.toLowerCase() !== '.txt' || !hasStemOf(role, meant) || !isInBuiltInLanguage(meant)) return [];
    return unused(role, join(folder, name), `since its name ends in ${ext}`, `Rename it to ${meant}, or remove it.`);
  });
}

export const noticeOf = ({ complaint, fix }: UnusedProgram): string => `${complaint} ${fix}`;

function accounted(programs: ProblemPrograms, others: UnusedProgram[], remarks: string[] = []): FoundPrograms {
  const { checker, interactor } = programs;
  const fate = mayLeaveOutput(interactor)
    ? `is used only if ${basename(interactor ?? '')} is written with testlib`
    : `is not used, since ${basename(interactor ?? '')} decides`;
  const outranked = checker && interactor && !liesWithTestlib(interactor) ? [`${shownPath(checker)} ${fate}.`] : [];
  const notices = [...others.map(noticeOf), ...outranked, ...remarks];
  return { programs, unused: others, notices };
}

/** For a definition that has no programs yet. An interactor among them makes the problem interactive. */
export function withPrograms(definition: ProblemDefinition, found: FoundPrograms): ProblemDefinition {
  return {
    ...definition,
    kind: found.programs.interactor ? { type: 'interactive' } : definition.kind,
    programs: found.programs,
    programRules: { ...definition.programRules, unused: found.unused },
    notices: [...found.notices, ...definition.notices],
  };
}

/** Checker.ts may be a class that the generator imports, and taking it for the checker would spoil every verdict. */
function isSurely(role: ProgramRole, file: string): boolean {
  const mayBeHelper = (role === 'checker' || role === 'interactor') && isInAuthoringLanguage(file);
  return mayBeHelper ? mentions(file, AUTHORING_MODULE) : isInBuiltInLanguage(file);
}

/** In a folder that has a problem.yaml. With `isExact`, files that are spelled in another way are nobody's business. */
export function findPrograms(folder: string, isExact = false): FoundPrograms {
  const namedFor = (role: ProgramRole): string[] =>
    filesNamedFor(role, folder).filter((file) => !isExact || parse(file).name === STEMS[role]);
  const others: UnusedProgram[] = [];
  const find = (role: ProgramRole, isWanted?: (name: string) => boolean): string | undefined => {
    const [exact, files] = [spelledExactly(role, folder, isWanted), namedFor(role).filter(isWanted ?? Boolean)];
    const usable = files.filter((file) => isSurely(role, file));
    const chosen = exact ?? (usable.length === 1 ? usable[0] : undefined);
    for (const file of files.filter((each) => each !== chosen)) {
      const rival = chosen ?? files.find((each) => each !== file);
      const name = STEMS[role] + parse(file).ext;
      others.push(
        rival
          ? unused(role, file, `since ${basename(rival)} is there too`, 'Keep one, and rename or remove the other.')
          : unused(role, file, 'because of how its name is spelled', `Rename it to ${name}, or remove it.`),
      );
    }
    if (!chosen && !isExact) others.push(...savedAsText(role, folder));
    return chosen;
  };
  // In a problem that never names the module, a driver.ts is some helper of that name.
  const drivers = namedFor('driver');
  const isDriven = drivers.length > 0 && namesIn(folder).some((name) => mentions(join(folder, name), SOLUTION_MODULE));
  const programs = {
    generator: find('generator'),
    validator: find('validator'),
    reference: find('reference'),
    bruteForce: find('bruteForce'),
    checker: find('checker'),
    interactor: find('interactor'),
    driver: isDriven ? find('driver', (name) => isInAuthoringLanguage(name)) : undefined,
  };
  const remarks = drivers
    .filter((file) => !isDriven || !isInAuthoringLanguage(file))
    .map((file) => `${shownPath(file)} is not used as a driver, since it does not import ${SOLUTION_MODULE}.`);
  return accounted(programs, others, remarks);
}

const AS_A_PROBLEM = `add an empty ${CONFIG_NAME} beside it, and move the cases into testcases/ there`;

/** Among bare cases, checker.py may be anything, even a solution. Only one for tiltyard or testlib is taken. */
export function findProgramsAmongCases(folder: string): FoundPrograms {
  const [programs, others]: [ProblemPrograms, UnusedProgram[]] = [{}, []];
  for (const role of ['checker', 'interactor', 'validator'] as const) {
    const files = filesNamedFor(role, folder);
    const authored = files.filter((file) => mentions(file, AUTHORING_MODULE) || liesWithTestlib(file));
    if (authored.length === 1) programs[role] = authored[0];
    const command = { checker: 'run or stress', validator: 'stress', interactor: undefined }[role];
    for (const file of files.filter((each) => each !== programs[role])) {
      const flag = role !== 'interactor' ? `give ${command} ${theOption(role, thePath(file))}, or ` : '';
      others.push(unused(role, file, 'as it lies in a bare folder of cases', `To use it, ${flag}${AS_A_PROBLEM}.`));
    }
    if (!programs[role]) others.push(...savedAsText(role, folder));
  }
  // Nothing says that they were meant as the problem's, so they stop only grading.
  return accounted(
    programs,
    others.map((each) => ({ ...each, isHarmless: true })),
  );
}

const DECIDING_ROLES: ProgramRole[] = ['checker', 'interactor', 'driver'];

export function unusedDeciders({ programs, programRules }: ProblemDefinition): UnusedProgram[] {
  return programRules.unused.filter(({ role }) => DECIDING_ROLES.includes(role) && !programs[role]);
}

/** Judging without the program that was meant to decide would fail solutions that are right. Marks allow no doubt. */
export function requireDecidersUsed(problem: ProblemDefinition, isForMarks = false): void {
  const first = unusedDeciders(problem).find(
    ({ isHarmless }) => !isHarmless || (isForMarks && problem.kind.type !== 'tests'),
  );
  if (first) throw new InputError('bad-problem', first.complaint, first.fix);
}

/** For the commands that vouch for a problem or change it. */
export function requireProgramsUsed({ programRules }: ProblemDefinition): void {
  const first = programRules.unused.find(({ isHarmless }) => !isHarmless);
  if (first) throw new InputError('bad-problem', first.complaint, first.fix);
}
