// Holds a problem's validators and checker to its cases, and to the cases that it keeps for testing them.

import { firstComplaint } from '../generate/input-validators.ts';
import { isAuthored } from '../judge/problem-program.ts';
import { JudgeError } from '../model/errors.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import type { Problem } from '../model/problem.ts';
import { readCase, readInputText } from '../problem/cases.ts';
import type { SelfTest, SelfTests } from '../problem/format.ts';
import { formatOf } from '../problem/load-problem.ts';
import { readBytes, readUtf8, shownPath } from '../system/files.ts';
import { type Check, checkEach, skipped } from './check.ts';

const selfTests = (problem: Problem): SelfTests | undefined => formatOf(problem).selfTests?.(problem);

/** As it is, since a wrong line end may be the very thing that is tested. */
const contentOf = (file: string, { isText }: SelfTest): Buffer => (isText ? readUtf8 : readBytes)(file, MAX_CASE_MIB);

export const checkInputs: Check = async (inspection) => {
  const { problem, compiled, host } = inspection;
  const { validator } = compiled.programs;
  // A package's audit says that it needs one.
  const isPackage = formatOf(problem).audit !== undefined;
  if (!validator) return isPackage ? undefined : skipped('no validator');
  const cases = [...problem.cases, ...(selfTests(problem)?.validInputs ?? [])];
  const inspected = await checkEach(inspection, isPackage ? 'case' : 'input', cases, async (testCase) => {
    const { name, inputFile, lacksInput, validatorArgs } = testCase;
    const input = readInputText(testCase);
    const complaint = await (isAuthored(validator)
      ? host.complaintAbout(input, name, testCase, true)
      : firstComplaint(compiled, input, validatorArgs, testCase));
    return complaint && `${lacksInput ? name : shownPath(inputFile)}, ${complaint}`;
  });
  if (compiled.canValidate || inspected.faults.length > 0) return inspected;
  return skipped(`that needs every input validator; those that run here accept ${inspected.summary}`);
};

export const checkInvalidInputs: Check = async (inspection) => {
  const { problem, compiled } = inspection;
  const cases = selfTests(problem)?.invalidInputs;
  if (!cases?.length) return undefined;
  if (compiled.validators.obstacles.length > 0) return skipped('that needs every input validator');
  return checkEach(inspection, 'case', cases, async (test) => {
    const { inputFile, validatorArgs } = test;
    const complaint = await firstComplaint(compiled, contentOf(inputFile, test), validatorArgs, test);
    return complaint ? undefined : `${shownPath(inputFile)} passes every input validator.`;
  });
};

export function outputCheck(kind: keyof SelfTests): Check {
  return async (inspection) => {
    const { problem, compiled } = inspection;
    const cases = selfTests(problem)?.[kind];
    if (!cases?.length || !compiled.grader.check) return undefined;
    return checkEach(inspection, 'case', cases, async (testCase) => {
      const { outputFile: file = '', verdict: wanted } = testCase;
      const { verdict } = await compiled.check(readCase(testCase), contentOf(file, testCase)).catch((error) => {
        if (wanted === 'JE' && error instanceof JudgeError) return { verdict: wanted };
        throw error;
      });
      return verdict === wanted ? undefined : `${shownPath(file)} gets ${verdict}.`;
    });
  };
}
