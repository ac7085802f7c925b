// What real projects hold besides their program, known by name.
import { parse } from 'node:path';
import { stemOf } from '../compile/source.ts';

const BUILD_FOLDER = /(^|\/)(dist|build|out|target|obj|debug|release|x64|coverage|javadoc|docs?|generated)\//i;
const TEST_FOLDER = /(^|\/)(_*(unit[-_]?)?tests?_*|specs?|testing|__mocks__|e2e)\//i;
const TEST_NAME = /(^|[-_. ])(unit)?(tests?|tester|testing|specs?)\d*($|[-_. ])/i;
const TEST_CLASS = /^[Tt]ests?[A-Z]|[a-z\d](Tests?|Tester|TestCase|Spec|IT)$/;
const CASE_FILE = /(^|\/)(in|inp|input|out|output|stdin|sample|test)[-_]?\d*(\.\w+)?$|\.(in|inp|out|ans)$/i;

export const isBuildOutput = (key: string): boolean => BUILD_FOLDER.test(key);
export const isTestByName = (key: string): boolean =>
  TEST_FOLDER.test(key) || TEST_NAME.test(stemOf(key)) || TEST_CLASS.test(stemOf(key));

/** A student's own trial input. Given to the program, it would be read in place of the case. */
export const isCaseFile = (key: string): boolean => CASE_FILE.test(key);

export function hasEntryName(file: string): boolean {
  return /^(main|index|solution|__main__)$/i.test(parse(file).name);
}
