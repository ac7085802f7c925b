import { posix } from 'node:path';
import { MAX_DATA_MIB } from '../../compile/project/project.ts';
import { type SourceFile, sourceFile, textOf, wordsIn } from '../../compile/source.ts';
import type { Scanned, TeacherSide } from '../../compile/suite/compile-tests.ts';
import { type FrameworkName, moduleId } from '../../compile/suite/suite.ts';
import { InputError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import type { TestFiles } from '../../model/problem.ts';
import { listed } from '../../model/text.ts';
import { readBytes, shownPath } from '../../system/files.ts';

const CONFIG = /^(package\.json|[jt]sconfig(\.[\w-]+)?\.json|(jest|vitest|vite)\.config\.\w+)$/;
/** Settings that change what tests do. Those files are code, and are never run. */
const UNHEEDED = [
  'setupFiles',
  'setupFilesAfterEnv',
  'globalSetup',
  'jsdom',
  'clearMocks',
  'resetMocks',
  'restoreMocks',
  'mockReset',
  'fakeTimers',
];

export function readSide({ tests, provided, others }: TestFiles, packages: string[]): TeacherSide {
  let bytes = 0;
  const read = (paths: [string, string][]): SourceFile[] =>
    paths.map(([key, path]) => {
      const content = readBytes(path, MAX_DATA_MIB);
      bytes += content.length;
      if (bytes <= MAX_DATA_MIB * MIB) return sourceFile(key, content, shownPath(path));
      throw new InputError(
        `With ${shownPath(path)}, the tests and provided files total over ${MAX_DATA_MIB} MiB.`,
        'Provide less.',
      );
    });
  const configs = Object.entries(others).filter(([key]) => CONFIG.test(posix.basename(key)));
  return {
    tests: read(Object.entries(tests)),
    provided: read(Object.entries(provided)),
    configs: read(configs),
    others: Object.keys(others),
    packages,
  };
}

/** By what the file imports or uses; failing that, by what the project has installed. */
export function frameworkOf(code: Scanned[], { configs }: TeacherSide): FrameworkName {
  const uses = (module: string, ...globals: string[]): boolean =>
    code.some(({ imports, scan }) => module in imports || globals.some((name) => scan.globals.has(name)));
  if (uses('vitest', 'vi')) return 'vitest';
  if (uses('@jest/globals', 'jest', 'xit', 'xtest', 'xdescribe', 'fit')) return 'jest';
  return configs.some((file) => wordsIn(textOf(file)).has('vitest')) ? 'vitest' : 'jest';
}

/** What the teacher might expect to count, and does not. */
export function sideNotices({ configs, others }: TeacherSide, imported: string[]): string[] {
  const unheeded = configs.flatMap((file) => {
    const words = wordsIn(textOf(file));
    const found = UNHEEDED.filter((word) => words.has(word));
    return found.length > 0
      ? `${file.path} mentions ${found.join(', ')}. Such settings are not applied: put what the tests need in their own files.`
      : [];
  });
  const misnamed = others.filter(
    (key) =>
      /(^|\/)__tests__\/.*\.[cm]?[jt]s$|[-_](test|spec)\.[cm]?[jt]s$/i.test(key) && !imported.includes(moduleId(key)),
  );
  return [
    ...unheeded,
    ...(misnamed.length > 0 ? [`Not run, since only *.test.* and *.spec.* files are tests: ${listed(misnamed)}.`] : []),
  ];
}
