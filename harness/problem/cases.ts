import { realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { InputError } from '../model/errors.ts';
import { type Limits, MAX_CASE_MIB, MAX_CASES, MIB } from '../model/limits.ts';
import {
  type CaseSettings,
  groupOf,
  type Problem,
  SAMPLE_GROUP,
  type Sample,
  type TestCase,
  type ValidatorArgs,
} from '../model/problem.ts';
import { isFolder, readText, readUtf8, shownPath, statOf, visibleEntries } from '../system/files.ts';
import { CONFIG_NAME } from './workspace.ts';

const MAX_DEPTH = 8;
const MAX_ENTRIES = 10 * MAX_CASES;

export interface CaseData extends CaseSettings {
  input: Buffer;
  answer: Buffer;
}

export interface CaseFiles {
  inputs: string[];
  answers: string[];
}

/** Every input and answer file under a folder, by case name, whether or not they pair up. */
export function findCaseFiles(root: string): Map<string, CaseFiles> {
  const found = new Map<string, CaseFiles>();
  let seen = 0;
  const tooMuch = (what: string): InputError =>
    new InputError(`${shownPath(root)} has ${what}.`, 'Give the folder that holds just the cases.');
  const walk = (prefix: string, ancestors: string[]): void => {
    const folder = join(root, prefix);
    const real = realpathSync(folder);
    if (ancestors.includes(real)) return;
    if (ancestors.length > MAX_DEPTH) throw tooMuch(`folders nested over ${MAX_DEPTH} deep`);
    for (const entry of visibleEntries(folder)) {
      if (++seen > MAX_ENTRIES) throw tooMuch(`over ${MAX_ENTRIES} files`);
      const path = join(folder, entry.name);
      const [, stem, extension] = /^(.+)\.(in|out|ans)$/is.exec(entry.name) ?? [];
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path))) {
        walk(posix.join(prefix, entry.name), [...ancestors, real]);
      } else if (stem && extension) {
        const files = found.get(posix.join(prefix, stem)) ?? { inputs: [], answers: [] };
        files[extension.toLowerCase() === 'in' ? 'inputs' : 'answers'].push(path);
        found.set(posix.join(prefix, stem), files);
        if (found.size > MAX_CASES) throw tooMuch(`over ${MAX_CASES} cases`);
      }
    }
  };
  if (isFolder(root)) walk('', []);
  // A C compiler's default output often lies beside the cases.
  const isBinary = ({ inputs, answers }: CaseFiles): boolean =>
    inputs.length === 0 && answers.every((file) => basename(file) === 'a.out');
  return new Map([...found].filter(([, files]) => !isBinary(files)));
}

export function readCaseText(file: string): string {
  return readText(file, MAX_CASE_MIB);
}

function onlyOne(files: string[]): string | undefined {
  if (files.length > 1 && new Set(files.map(readCaseText)).size > 1) {
    throw new InputError(`${files.map(shownPath).join(' and ')} differ.`, 'Keep the right one.');
  }
  return files[0];
}

export function missingInput(root: string, name: string, answerFile: string): InputError {
  const fix = `Add ${shownPath(join(root, name))}.in, or remove it.`;
  return new InputError(`${shownPath(answerFile)} has no input.`, fix);
}

export function listCases(root: string, answerAdvice = ''): TestCase[] {
  return Array.from(findCaseFiles(root)).flatMap(([name, { inputs, answers }]) => {
    const [inputFile, answerFile] = [onlyOne(inputs), onlyOne(answers)];
    if (inputFile && answerFile) return [{ name, group: groupOf(name), inputFile, answerFile }];
    if (!inputFile) throw missingInput(root, name, answerFile ?? '');
    const stem = shownPath(join(root, name));
    throw new InputError(`${shownPath(inputFile)} has no answer.`, `Add ${stem}.out or ${stem}.ans${answerAdvice}.`);
  });
}

/** As a solution gets it: UTF-8 with LF, however it was saved. */
export function readCase(testCase: TestCase): CaseData {
  const { comparison, checkerArgs, solutionArgs, test } = testCase;
  const [input, answer] = [readUtf8(testCase.inputFile, MAX_CASE_MIB), readUtf8(testCase.answerFile, MAX_CASE_MIB)];
  return { input, answer, comparison, checkerArgs, solutionArgs, test };
}

/** Each pattern is a case's name, a folder of cases, or either with `*` in it. No patterns choose all. */
export function chooseCases({ id, cases }: Problem, patterns: string[] = []): TestCase[] {
  if (patterns.length === 0) return cases;
  const chosen = patterns.flatMap((pattern) => {
    const literal = pattern.replace(/\.in$|\/$/, '').replace(/[.+?^${}()|[\]\\]/g, '\\$&');
    const matcher = new RegExp(`^${literal.replace(/\*+/g, '.*')}(/|$)`, 's');
    const matching = cases.filter(({ name, group }) => name === pattern || group === pattern || matcher.test(name));
    if (matching.length > 0) return matching;
    const examples = cases.slice(0, 5).map(({ name }) => name);
    throw new InputError(`${id} has no case "${pattern}".`, `Give a group, or a name such as ${examples.join(', ')}.`);
  });
  const unique = new Set(chosen);
  return cases.filter((testCase) => unique.has(testCase));
}

/** An answer over the output limit would give every right solution OLE. */
export function requirePrintable({ answerFile }: TestCase, { outputMiB }: Limits): void {
  const isOver = (bytes = 0): boolean => bytes > outputMiB * MIB;
  if (!isOver(statOf(answerFile)?.size) || !isOver(Buffer.byteLength(readCaseText(answerFile)))) return;
  throw new InputError(
    `${shownPath(answerFile)} is larger than the output limit of ${outputMiB} MiB.`,
    `Raise the limit, with --output-limit or in ${CONFIG_NAME}.`,
  );
}

export function samplesAmong(cases: TestCase[]): Sample[] {
  return cases
    .filter(({ name }) => groupOf(name) === SAMPLE_GROUP)
    .map(({ name, inputFile, answerFile }) => ({
      name,
      input: readCaseText(inputFile),
      answer: readCaseText(answerFile),
    }));
}

/** Each different way in which the cases call the input validators. */
export function validatorArgsAmong(cases: TestCase[]): ValidatorArgs[] {
  return [...new Map(cases.map(({ validatorArgs = [] }) => [JSON.stringify(validatorArgs), validatorArgs])).values()];
}
