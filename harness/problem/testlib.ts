// Which files may be written with testlib. That goes by where they lie; whether they are is for the compiler to say.

import { basename, dirname, join } from 'node:path';
import { builtInLanguageOf } from '../compile/languages/file-facts.ts';
import { type ProgramRole, type ProgramRules, TESTLIB_HEADER } from '../model/problem-programs.ts';
import { isFile } from '../system/files.ts';

const mayUseTestlib = (file: string): boolean => builtInLanguageOf(file)?.hasTestlib ?? false;

const SHORT_NAMES: Partial<Record<ProgramRole, RegExp>> = {
  checker: /^(check|chk)\./i,
  validator: /^(val|validate)\./i,
  interactor: /^interact\./i,
};

export const liesWithTestlib = (file: string): boolean =>
  mayUseTestlib(file) && isFile(join(dirname(file), TESTLIB_HEADER));

/** Such as check.cpp, which anywhere else could be anything. */
export const hasTestlibName = (role: ProgramRole, file: string): boolean =>
  (SHORT_NAMES[role]?.test(basename(file)) ?? false) && liesWithTestlib(file);

/** Whether there is an interactor that may write an output for a checker, as testlib's do. */
export function mayLeaveOutput(interactor = '', protocols: ProgramRules['protocols'] = {}): boolean {
  return protocols[interactor] ? protocols[interactor] === 'testlib' : mayUseTestlib(interactor);
}
