import { basename, join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { groupOf, SAMPLE_GROUP } from '../model/group.ts';
import { type Limits, MAX_CASE_MIB, MIB } from '../model/limits.ts';
import { joined, phrase, theOption, thePath } from '../model/phrase.ts';
import type { Problem, ProblemDefinition } from '../model/problem.ts';
import type { ArgsAndFiles, CaseSettings, Sample, TestCase, ValidatorArgs } from '../model/test-case.ts';
import { digestOf, readText, readUtf8, sha256, statOf } from '../system/files.ts';
import { subtreeMatcher } from '../system/glob.ts';
import { type FileContent, readCaseFiles } from './case-folder.ts';
import type { CaseFiles } from './layout/find-cases.ts';
import { CONFIG_NAME } from './workspace.ts';

export interface CaseData extends Omit<CaseSettings, 'solutionFiles'> {
  input: Buffer;
  answer: Buffer;
  files?: FileContent[];
}

export type CaseInput = Pick<TestCase, 'inputFile' | 'lacksInput'> & ArgsAndFiles;

export function readCaseText(file: string): string {
  return readText(file, MAX_CASE_MIB);
}

export function onlyOne(files: string[]): string | undefined {
  if (files.length > 1 && new Set(files.map(readCaseText)).size > 1) {
    throw new InputError('bad-problem', phrase`${joined(files.map(thePath), ' and ')} differ.`, 'Keep the right one.');
  }
  return files[0];
}

/** Where a case's input is. One that has arguments or files needs none. */
export function inputOf(root: string, name: string, found: CaseFiles): CaseInput {
  const { inputs, answers, extras, invocation } = found;
  const [inputFile, stem] = [onlyOne(inputs), join(root, name)];
  if (inputFile) return { inputFile, ...invocation };
  if (extras.length > 0) return { inputFile: `${stem}.in`, lacksInput: true, ...invocation };
  const fix = phrase`Add ${thePath(stem)}.in, or ${basename(stem)}.yaml with args, or remove it.`;
  throw new InputError('bad-problem', phrase`${thePath(answers[0] ?? '')} has no input.`, fix);
}

export function filesOfCase({ inputFile, answerFile, solutionFiles = [] }: TestCase): string[] {
  return [inputFile, answerFile, ...solutionFiles.map(({ file }) => file)];
}

export function readInputText({ inputFile, lacksInput }: CaseInput): string {
  return lacksInput ? '' : readCaseText(inputFile);
}

/** As a solution gets it: the input and the answer are UTF-8 with LF, however they were saved. */
export function readCase(testCase: TestCase): CaseData {
  const { comparison, checkerArgs, solutionArgs, solutionFiles, inputFile, lacksInput, test } = testCase;
  // A test's file travels with its problem's rules.
  if (test) return { input: Buffer.alloc(0), answer: Buffer.alloc(0), test };
  const input = lacksInput ? Buffer.alloc(0) : readUtf8(inputFile, MAX_CASE_MIB);
  const answer = readUtf8(testCase.answerFile, MAX_CASE_MIB);
  return { input, answer, comparison, checkerArgs, solutionArgs, files: readCaseFiles(solutionFiles) };
}

/** As a solution gets it. Nothing if it is larger, or has gone since it was judged. */
export function inputWithin({ inputFile }: CaseInput, mostBytes: number): Buffer | undefined {
  return (statOf(inputFile)?.size ?? Number.POSITIVE_INFINITY) <= mostBytes
    ? readUtf8(inputFile, MAX_CASE_MIB)
    : undefined;
}

/** Equal for two runs only if a program is given the same in both. */
export function givenDigest(input: string, { solutionArgs = [], solutionFiles }: ArgsAndFiles): string {
  const files = readCaseFiles(solutionFiles)?.map(({ key, content }) => [key, sha256(content)]);
  return digestOf([sha256(input), solutionArgs, files]);
}

/** A pattern is a case's name, a folder of cases, or either with `*` in it. */
function chooserOf(pattern: string): (testCase: Pick<TestCase, 'name' | 'group'>) => boolean {
  const fits = subtreeMatcher(pattern.replace(/\.in$/, ''), { starsCrossFolders: true });
  return ({ name, group }) => name === pattern || group === pattern || fits(name);
}

/** Half a case stops the command, unless only others are wanted. Then this gives the note on it. */
export function excuseHalfCase(name: string, fault: InputError, { request }: ProblemDefinition): string {
  const { wantedCases } = request;
  const isWanted = wantedCases.some((pattern) => chooserOf(pattern)({ name, group: groupOf(name) }));
  if (wantedCases.length === 0 || isWanted) throw fault;
  return fault.message;
}

/** No patterns choose all. */
export function chooseCases({ id, cases }: Problem, patterns: string[] = []): TestCase[] {
  if (patterns.length === 0) return cases;
  const chosen = patterns.flatMap((pattern) => {
    const matching = cases.filter(chooserOf(pattern));
    if (matching.length > 0) return matching;
    const examples = cases.slice(0, 5).map(({ name }) => name);
    throw new InputError(
      'not-found',
      `${id} has no case "${pattern}".`,
      `Give a group, or a name such as ${examples.join(', ')}.`,
    );
  });
  const unique = new Set(chosen);
  return cases.filter((testCase) => unique.has(testCase));
}

/** An answer over the output limit would give every right solution OLE. */
export function requirePrintable({ answerFile }: TestCase, { outputMiB }: Limits): void {
  const isOver = (bytes = 0): boolean => bytes > outputMiB * MIB;
  if (!isOver(statOf(answerFile)?.size) || !isOver(Buffer.byteLength(readCaseText(answerFile)))) return;
  throw new InputError(
    'too-large',
    phrase`${thePath(answerFile)} is larger than the output limit of ${outputMiB} MiB.`,
    phrase`Raise the limit, with ${theOption('outputMiB')} or in the problem's ${CONFIG_NAME}, if it has one.`,
  );
}

export function samplesAmong(cases: TestCase[]): Sample[] {
  return cases
    .filter(({ name }) => groupOf(name) === SAMPLE_GROUP)
    .map(({ name, inputFile, lacksInput, answerFile, solutionArgs, solutionFiles }) => ({
      name,
      args: solutionArgs?.length ? solutionArgs : undefined,
      files: solutionFiles?.map(({ key }) => key),
      input: lacksInput ? undefined : readCaseText(inputFile),
      answer: readCaseText(answerFile),
    }));
}

/** Each different way in which the cases call the input validators. */
export function validatorArgsAmong(cases: TestCase[]): ValidatorArgs[] {
  return [...new Map(cases.map(({ validatorArgs = [] }) => [JSON.stringify(validatorArgs), validatorArgs])).values()];
}
