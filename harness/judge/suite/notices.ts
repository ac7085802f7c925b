// What a teacher might expect to count, and does not.
import { posix } from 'node:path';
import type { Scanned, TeacherSide } from '../../compile/suite/compile-tests.ts';
import { isScript } from '../../compile/suite/find-modules.ts';
import type { SettingsFile } from '../../compile/suite/settings.ts';
import { moduleId } from '../../compile/suite/suite.ts';
import { listed } from '../../model/text.ts';
import { NAMED_LIKE_A_TEST } from '../../problem/test-files.ts';

const FILE_SYSTEM = /^(node:)?fs(\/promises)?$/;

/** The teacher's files that a test seems to open, and that are not there when it runs. */
function unprovidedData(keys: string[], code: Scanned[]): string[] {
  const readers = code.filter(({ imports }) => Object.keys(imports).some((name) => FILE_SYSTEM.test(name)));
  const mentioned = new Set(readers.flatMap(({ scan }) => [...scan.strings].map((text) => posix.basename(text))));
  return keys.filter((key) => !isScript(key) && mentioned.has(posix.basename(key)));
}

/** `modules` are those that the tests import from a submission. */
export function sideNotices(side: TeacherSide, code: Scanned[], settings: SettingsFile[], modules: string[]): string[] {
  const others = Object.keys(side.others).filter((key) => !modules.includes(moduleId(key)));
  const typeTests = code.filter(({ code }) => code.includes('expectTypeOf') || code.includes('assertType'));
  const about = (names: string[], say: (list: string) => string): string[] =>
    names.length > 0 ? [say(listed(names))] : [];
  return [
    ...settings.flatMap(({ file, unheeded }) =>
      about(unheeded, (list) => `Not applied from ${file.path}: ${list}. Put what the tests need in their own files.`),
    ),
    ...about(
      others.filter((key) => NAMED_LIKE_A_TEST.test(key)),
      (list) => `Not run, since other tests have a more usual name, such as *.test.*: ${list}.`,
    ),
    ...about(
      unprovidedData(others, code),
      (list) => `The tests seem to read ${list}. They get your copy only if problem.yaml lists it under provided.`,
    ),
    ...about(
      typeTests.map(({ file }) => file.path),
      (list) => `What ${list} claims with expectTypeOf or assertType is not checked, and passes.`,
    ),
  ];
}
