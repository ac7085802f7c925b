import { posix } from 'node:path';
import { MAX_DATA_MIB } from '../../compile/project/project.ts';
import { type SourceFile, sourceFile, textOf, wordsIn } from '../../compile/source.ts';
import type { Scanned, TeacherSide } from '../../compile/suite/compile-tests.ts';
import { isScript } from '../../compile/suite/find-modules.ts';
import { ASSERTING, FRAMEWORK_GLOBALS, Scan } from '../../compile/suite/scan.ts';
import { type FrameworkName, moduleId } from '../../compile/suite/suite.ts';
import { unprovided } from '../../compile/suite/unsupported.ts';
import { InputError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import type { TestFiles } from '../../model/problem.ts';
import { readBytes, shownPath } from '../../system/files.ts';

const CONFIG = /^(package\.json|[jt]sconfig(\.[\w-]+)?\.json|(jest|vitest|vite)\.config\.\w+)$/;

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
    others,
    packages,
  };
}

/** Whether the files write chai's `expect(x).to`, jest's `expect(x).toBe`, or both, as only vitest allows. */
export function assertionStyleOf(code: Scanned[]): 'chai' | 'jest' | 'both' {
  const matchers = code.flatMap(({ scan }) => [...scan.members.keys()].filter((member) => member.startsWith('.')));
  if (!matchers.includes('.to')) return 'jest';
  return matchers.every((matcher) => matcher === '.to') ? 'chai' : 'both';
}

/** By what the file imports or uses; failing that, by what the project has installed. */
export function frameworkOf(code: Scanned[], { configs }: TeacherSide): FrameworkName {
  const uses = (module: string, ...globals: string[]): boolean =>
    code.some(({ imports, scan }) => module in imports || globals.some((name) => scan.globals.has(name)));
  if (uses('vitest', 'vi')) return 'vitest';
  if (uses('mocha', 'before', 'after', 'context')) return 'jest';
  if (uses('@jest/globals', 'jest', 'xit', 'xtest', 'xdescribe', 'fit')) return 'jest';
  if (assertionStyleOf(code) === 'both') return 'vitest';
  return configs.some((file) => wordsIn(textOf(file)).has('vitest')) ? 'vitest' : 'jest';
}

/** The teacher's own copy of a module shows whether it is a helper of the tests, which no submission can stand in for. */
export async function requireHelpersProvided({ others }: TeacherSide, modules: string[]): Promise<void> {
  const helpers: SourceFile[] = [];
  for (const [key, path] of Object.entries(others)) {
    if (!isScript(key) || !modules.includes(moduleId(key))) continue;
    const file = sourceFile(key, readBytes(path, MAX_DATA_MIB), shownPath(path));
    const { globals, imported, required } = await Scan.of(file);
    const loads = (name: string): boolean => imported.has(name) || required.has(name);
    if (FRAMEWORK_GLOBALS.some((name) => globals.has(name)) || ASSERTING.some(loads)) helpers.push(file);
  }
  if (helpers.length > 0) throw unprovided(helpers);
}
