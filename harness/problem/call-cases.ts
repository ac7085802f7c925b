// A slip in a case of a problem that calls the solution must stop the command, or every solution would fail it.

import { type Calls, readCalls } from '../authoring/values/calls.ts';
import { BadValue, readValue, Thrown } from '../authoring/values/read.ts';
import { InputError } from '../model/errors.ts';
import type { CallKind } from '../model/kind.ts';
import { phrase, thePath } from '../model/phrase.ts';
import type { Problem } from '../model/problem.ts';
import { readCaseText } from './cases.ts';

const INPUT_FIX = 'Write one JSON value on each line, with strings in double quotes.';
const ANSWER_FIX = 'Write the result as one JSON value, with strings in double quotes.';

function reading<T>(file: string, fix: string, read: (text: string) => T): T {
  try {
    return read(readCaseText(file));
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    throw new InputError('bad-problem', phrase`${thePath(file)}:${error.line}: ${error.message}.`, fix);
  }
}

function readAnswer(text: string, { isClass, steps }: Calls): unknown {
  const answer = readValue(text, 'answer');
  if (!isClass) return answer;
  const results = Array.isArray(answer) ? answer : [];
  // Nothing follows a constructor that throws.
  if (results[0] instanceof Thrown ? results.length === 1 : results[0] === null && results.length === steps.length) {
    if (!results.includes(undefined)) return answer;
  }
  throw new BadValue(`expected a list of ${steps.length} results, with null for the constructor and for no result`, 1);
}

/** What keeps an input from being a case for the function or class. */
export function callComplaint(input: string, name: string): string | undefined {
  try {
    readCalls(input, name);
    return undefined;
  } catch (error) {
    if (error instanceof BadValue) return `line ${error.line}: ${error.message}`;
    throw error;
  }
}

/** The methods that have a result in one case's answer. */
export function valuedMethodsIn({ steps }: Calls, results: unknown[]): string[] {
  const isValue = (result: unknown): boolean => result !== null && !(result instanceof Thrown);
  return steps.filter((_, at) => at > 0 && isValue(results[at])).map(({ name }) => name);
}

/** Checks the cases, and says which methods have a result in them. */
export function readCallCases({ programs, casesFolder, cases }: Problem, kind: CallKind): CallKind {
  const call = kind.name;
  if (cases.length === 0) return kind;
  const [called, valued] = [new Set<string>(), new Set<string>()];
  const read = cases.map(({ inputFile, answerFile }) => {
    const calls = reading(inputFile, INPUT_FIX, (text) => readCalls(text, call));
    // What an answer means to a checker is its own affair.
    const answer = programs.checker ?? reading(answerFile, ANSWER_FIX, (text) => readAnswer(text, calls));
    for (const { name } of calls.steps.slice(1)) called.add(name);
    for (const name of valuedMethodsIn(calls, Array.isArray(answer) ? answer : [])) valued.add(name);
    return { inputFile, isClass: calls.isClass, hasResult: answer !== undefined };
  });
  const odd = read.some(({ isClass }) => isClass) && read.find(({ isClass }) => !isClass);
  if (odd) {
    throw new InputError(
      'bad-problem',
      phrase`${thePath(odd.inputFile)}:1: other cases use ${call} as a class, and this one does not.`,
      `List "${call}" and its methods on one line, and their lists of arguments on the next.`,
    );
  }
  if (cases.length === 1 || read.some(({ hasResult }) => hasResult))
    return {
      ...kind,
      valuedMethods: [...valued].sort(),
      voidMethods: [...called].filter((name) => !valued.has(name)).sort(),
    };
  throw new InputError(
    'bad-problem',
    phrase`Every answer in ${thePath(casesFolder)} is undefined, so an empty ${call} would pass.`,
    'Only what is returned is compared. To check what a function does to its arguments, write a driver.ts.',
  );
}

export function voidNotice(voidMethods: string[]): string {
  return `What these methods return is not compared, since no answer has a result for them: ${voidMethods.join(', ')}.`;
}
