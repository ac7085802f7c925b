// The .prob files in which CPH, the editor extension, keeps a solution's cases.

import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../../model/errors.ts';
import { DEFAULT_LIMITS, type Limits, MAX_CASE_MIB, MAX_CASES } from '../../model/limits.ts';
import { phrase, theOption, thePath, thePaths } from '../../model/phrase.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import type { UnusedProgram } from '../../model/problem-programs.ts';
import { clip, listed } from '../../model/text.ts';
import { allNamesIn, readText, shownPath, writeWhole } from '../../system/files.ts';
import { bareFolder } from '../bare-folder.ts';
import { noticeOf } from '../programs.ts';
import { type CompanionProblem, parseCompanionProblem, usableLimits } from './companion-problem.ts';
import { unpacked } from './unpacked.ts';

/** .NAME_HASH.prob, where the hash is of the solution's whole path. */
const SAVED_NAME = /^\.(.+)_([\da-f]{32})\.prob$/is;

const OWN_FIELDS = { customCheckerPath: z.nullish(z.string()) };

export const isProbName = (file: string): boolean => /\.prob$/i.test(file);

export function probFilesIn(folder: string): string[] {
  return [folder, join(folder, '.cph')].flatMap((home) =>
    allNamesIn(home).flatMap((name) => (isProbName(name) && !name.startsWith('._') ? join(home, name) : [])),
  );
}

/** A folder that was moved or cloned has the hash of another path, so the name alone will do where there is one. */
export function probFileOf(solution: string): string | undefined {
  const files = probFilesIn(dirname(solution)).filter(
    (file) => SAVED_NAME.exec(basename(file))?.[1] === basename(solution),
  );
  const hash = createHash('md5').update(solution).digest('hex');
  const exact = files.find((file) => basename(file).includes(hash));
  if (exact || files.length <= 1) return exact ?? files[0];
  throw new InputError(
    'ambiguous',
    phrase`CPH has saved ${files.length} sets of cases for ${thePath(solution)}, each under another path.`,
    phrase`Name one before the solution: ${thePaths(files)}.`,
  );
}

function parseProb(file: string): CompanionProblem & { customCheckerPath?: string | null } {
  const refusal = (fault: string): InputError =>
    new InputError(
      'bad-file',
      phrase`${thePath(file)} is not a problem as CPH saves it: it ${fault}.`,
      'Open its solution in CPH, which saves it again.',
    );
  return parseCompanionProblem(readText(file, MAX_CASE_MIB), OWN_FIELDS, MAX_CASES, refusal);
}

function limitsOf(prob: CompanionProblem): Limits {
  return { ...DEFAULT_LIMITS, ...usableLimits(prob) };
}

/** They hold even where its tests are of no use. */
export const limitsOfProb = (file: string): Limits => limitsOf(parseProb(file));

export function readProb(file: string): ProblemDefinition {
  const [prob, shown] = [parseProb(file), shownPath(file)];
  if (prob.interactive)
    throw new InputError(
      'unsupported',
      `${shown} is interactive, so its samples are no cases.`,
      'Play one with "tiltyard try".',
    );
  const tests = prob.tests.map((test, at) => ({ ...test, name: `${at + 1}` }));
  // CPH lets the expected output be left blank, in order to see what is printed.
  const blank = tests.filter(({ output }) => output.trim() === '');
  if (blank.length === tests.length)
    throw new InputError('bad-file', `${shown} has no test with an expected output.`, 'Add one in CPH.');
  const folder = unpacked(file, (home) => {
    for (const { name, input, output } of tests.filter((test) => !blank.includes(test))) {
      writeWhole(join(home, `${name}.in`), input);
      writeWhole(join(home, `${name}.out`), output);
    }
  });
  const id = SAVED_NAME.exec(basename(file))?.[1]?.replace(/\.\w+$/, '') ?? basename(folder);
  const complaint = `${shown} names the checker ${prob.customCheckerPath}, which is called in CPH's own way and is not used.`;
  const fix = `Give run one with ${theOption('checker')}. To grade, put the cases and a checker in a problem's folder.`;
  const unusedPrograms: UnusedProgram[] = prob.customCheckerPath
    ? [{ role: 'checker', complaint, fix, isHarmless: true }]
    : [];
  const notices = [
    ...(blank.length > 0
      ? [`Not used, for want of an expected output: test ${listed(blank.map(({ name }) => name))} of ${shown}.`]
      : []),
    ...unusedPrograms.map(noticeOf),
  ];
  const defaults = bareFolder(folder);
  return {
    ...defaults,
    id,
    title: clip(prob.name?.trim() || id, 200),
    origin: { ...defaults.origin, packedIn: file },
    limits: limitsOf(prob),
    comparison: { mode: 'tokens' },
    programRules: { ...defaults.programRules, unused: unusedPrograms },
    notices,
  };
}
