import { posix } from 'node:path';
import type { ListedTest, Settings, TeacherModule } from '../../runtime/suite/messages.ts';
import type { SourceFile } from '../source.ts';

export type FrameworkName = 'jest' | 'vitest';

export interface TeacherFile extends TeacherModule {
  file: SourceFile;
  /** A source map, as JSON. */
  map: string;
  /** It asserts or spies, so a submission must never have a hand in it. */
  usesFramework: boolean;
}

export interface TestFile {
  framework: FrameworkName;
  settings: Settings;
  /** Those that count, in order. */
  tests: ListedTest[];
}

/** A problem's test files, compiled and listed. It is plain data, so it can travel. */
export interface Suite {
  /** The test files and the provided ones that they import, by key. */
  code: Record<string, TeacherFile>;
  testFiles: Record<string, TestFile>;
  provided: SourceFile[];
  /** The ids of the modules that come from the submission. */
  modules: string[];
}

/** The path of a module with nothing that an import may leave out. */
export function moduleId(path: string): string {
  const id = posix.normalize(path).replace(/^(\.\.(\/|$))+|\/$|\.[cm]?[jt]sx?$/g, '');
  return id === '' || id === '.' ? 'index' : id.replace(/\/index$/, '');
}

/** The file, and the teacher's others that it leads to. */
export function codeFrom({ code }: Pick<Suite, 'code'>, key: string): Record<string, TeacherFile> {
  const reached = new Set([key]);
  for (const each of reached) {
    for (const target of Object.values(code[each]?.imports ?? {}))
      if (target.kind === 'teacher') reached.add(target.key);
  }
  return Object.fromEntries(Array.from(reached, (each) => [each, code[each] as TeacherFile]));
}
