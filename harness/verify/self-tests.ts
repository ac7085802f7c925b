// Holds a problem's validators and checker to its cases, and to the cases that it keeps for testing them.

import { firstComplaint } from '../generate/input-validators.ts';
import { isAuthored } from '../judge/problem-program.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import type { Problem } from '../model/problem.ts';
import type { Verdict } from '../model/verdict.ts';
import { readCase, readInputText } from '../problem/cases.ts';
import type { SelfTests } from '../problem/format.ts';
import { formatOf } from '../problem/load-problem.ts';
import { readBytes, shownPath } from '../system/files.ts';
import { type Check, checkEach, skipped } from './check.ts';

const selfTests = (problem: Problem): SelfTests | undefined => formatOf(problem).selfTests?.(problem);

export const checkInputs: Check = async (inspection) => {
  const { problem, compiled, host } = inspection;
  const { validator } = compiled.programs;
  if (!validator) return problem.validators ? undefined : skipped('no validator');
  const { validOutputs = [], invalidOutputs = [] } = selfTests(problem) ?? {};
  const cases = [...problem.cases, ...validOutputs, ...invalidOutputs];
  return checkEach(inspection, problem.validators ? 'case' : 'input', cases, async (testCase) => {
    const { name, inputFile, lacksInput, validatorArgs } = testCase;
    const input = readInputText(testCase);
    const complaint = await (isAuthored(validator)
      ? host.complaintAbout(input, name, testCase, true)
      : firstComplaint(compiled, input, validatorArgs, testCase));
    return complaint && `${lacksInput ? name : shownPath(inputFile)}, ${complaint}`;
  });
};

export const checkInvalidInputs: Check = async (inspection) => {
  const { problem, compiled } = inspection;
  const cases = selfTests(problem)?.invalidInputs;
  if (!cases?.length) return undefined;
  if (compiled.validators.obstacles.length > 0) return skipped('that needs every input validator');
  return checkEach(inspection, 'case', cases, async ({ inputFile, validatorArgs, ...invocation }) => {
    // As it is, since a wrong line end may be the very thing that makes it invalid.
    const complaint = await firstComplaint(compiled, readBytes(inputFile, MAX_CASE_MIB), validatorArgs, invocation);
    return complaint ? undefined : `${shownPath(inputFile)} passes every input validator.`;
  });
};

export function outputCheck(kind: keyof SelfTests, wanted: Verdict): Check {
  return async (inspection) => {
    const { problem, compiled } = inspection;
    const cases = selfTests(problem)?.[kind];
    if (!cases?.length || !compiled.grader.check) return undefined;
    return checkEach(inspection, 'case', cases, async (testCase) => {
      const file = testCase.inputFile.replace(/in$/, 'out');
      const { verdict } = await compiled.check(readCase(testCase), readBytes(file, MAX_CASE_MIB));
      return verdict === wanted ? undefined : `${shownPath(file)} gets ${verdict}.`;
    });
  };
}
