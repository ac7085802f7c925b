import { join } from 'node:path';
import pMap from 'p-map';
import { findValidators, firstComplaint } from '../generate/input-validators.ts';
import { Toolkit } from '../generate/toolkit.ts';
import { casesInScope } from '../judge/examples.ts';
import type { Machine } from '../judge/machine.ts';
import { MAX_CASE_MIB } from '../model/limits.ts';
import type { PackageRules } from '../model/package.ts';
import type { Problem, TestCase } from '../model/problem.ts';
import type { ProblemCheck } from '../model/report.ts';
import { plural } from '../model/text.ts';
import { readCase, readCaseText } from '../problem/cases.ts';
import { selfTestsOf } from '../problem/kattis/self-tests.ts';
import { readSubmissions } from '../problem/kattis/submissions.ts';
import { readBytes, shownPath } from '../system/files.ts';

type Finding = Omit<ProblemCheck, 'problem'>;

function checkFormat(
  { folder, statementFile, cases }: Problem,
  { version, flaws, inputValidators }: PackageRules,
): Finding {
  const { submissions, idleGlobs } = readSubmissions(join(folder, 'submissions'), version);
  const parts = {
    'a statement': statementFile,
    'an input validator': inputValidators[0],
    'an accepted submission': submissions.find(({ name }) => name.startsWith('accepted/')),
  };
  const idleScopes = submissions
    .flatMap(({ requirements }) => requirements)
    .flatMap((each) => (casesInScope(each, cases).length > 0 ? [] : [each.scope]));
  const faults = [
    ...flaws,
    ...Object.entries(parts).flatMap(([part, found]) => (found ? [] : [`${shownPath(folder)} needs ${part}.`])),
    ...idleGlobs.map((glob) => `"${glob}" in submissions.yaml matches no submission.`),
    ...[...new Set(idleScopes)].map((glob) => `"${glob}" in submissions.yaml matches no case.`),
  ];
  return { name: 'the package is well formed', summary: version, faults };
}

async function checkEach(
  { machine }: Toolkit,
  name: string,
  cases: TestCase[],
  findFault: (testCase: TestCase) => Promise<string | undefined>,
): Promise<Finding> {
  const faults = await pMap(cases, findFault, { concurrency: machine.jobs });
  return { name, summary: plural(cases.length, 'case'), faults: faults.filter((fault) => fault !== undefined) };
}

async function* checkInputs(toolkit: Toolkit, problem: Problem, isWhole: boolean): AsyncGenerator<Finding> {
  const tests = selfTestsOf(problem);
  if (toolkit.validators.length > 0) {
    const valid = [...problem.cases, ...tests.valid_output, ...tests.invalid_output];
    yield checkEach(toolkit, 'inputs are valid', valid, async ({ inputFile, validatorArgs, solutionArgs }) => {
      const complaint = await firstComplaint(toolkit, readCaseText(inputFile), validatorArgs, solutionArgs);
      return complaint && `${shownPath(inputFile)}, ${complaint}`;
    });
  }
  const name = 'invalid inputs are refused';
  if (tests.invalid_input.length === 0) return;
  if (!isWhole) return yield { name, summary: 'that needs every input validator', faults: [], skipped: true };
  yield checkEach(toolkit, name, tests.invalid_input, async ({ inputFile, validatorArgs }) => {
    // As it is, since a wrong line end may be the very thing that makes it invalid.
    const complaint = await firstComplaint(toolkit, readBytes(inputFile, MAX_CASE_MIB), validatorArgs);
    return complaint ? undefined : `${shownPath(inputFile)} passes every input validator.`;
  });
}

async function* checkOutputs(toolkit: Toolkit, problem: Problem): AsyncGenerator<Finding> {
  const tests = selfTestsOf(problem);
  const kinds = [
    ['valid outputs are accepted', tests.valid_output, 'AC'],
    ['invalid outputs are rejected', tests.invalid_output, 'WA'],
  ] as const;
  for (const [name, cases, wanted] of kinds) {
    if (cases.length === 0 || problem.programs.interactor) continue;
    yield checkEach(toolkit, name, cases, async (testCase) => {
      const file = testCase.inputFile.replace(/in$/, 'out');
      const { verdict } = await toolkit.referee.rule(readCase(testCase), readBytes(file, MAX_CASE_MIB));
      return verdict === wanted ? undefined : `${shownPath(file)} gets ${verdict}.`;
    });
  }
}

/** Checks a Kattis package itself. Its example submissions stand in for a reference. */
export async function checkPackage(
  machine: Machine,
  problem: Problem,
  rules: PackageRules,
  onCheck: (check: ProblemCheck) => void,
): Promise<void> {
  const tell = (finding: Finding): void => onCheck({ problem: problem.id, ...finding });
  tell(checkFormat(problem, rules));
  const { obstacles } = await findValidators(machine, problem);
  for (const summary of obstacles) tell({ name: 'an input validator', summary, faults: [], skipped: true });
  await Toolkit.use(
    machine,
    { ...problem, programs: { ...problem.programs, reference: undefined } },
    async (toolkit) => {
      for await (const finding of checkInputs(toolkit, problem, obstacles.length === 0)) tell(finding);
      for await (const finding of checkOutputs(toolkit, problem)) tell(finding);
    },
  );
}
