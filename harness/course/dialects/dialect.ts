import type { Import } from '../../compile/language.ts';
import type { SourceFile } from '../../compile/source.ts';
import type { Padding } from './padding.ts';

export interface ModuleUse extends Pick<Import, 'name' | 'paths' | 'suffix'> {
  /** It can only mean a file of the project, whether or not the teacher has one. */
  isLocal?: boolean;
  /** The names that an import statement takes from it. Absent where it is loaded by a call. */
  names?: string[];
}

/** What a parser sees in one of the teacher's files. */
export interface Reading {
  imports: ModuleUse[];
  /** Absent where a parser cannot tell. */
  declaresTests?: boolean;
  /** It declares tests, or uses what only a test runner gives. */
  usesRunner: boolean;
  /** It imports a library of assertions, as a helper of the tests would, and as a solution may. */
  asserts: boolean;
  /** It might reach a submission by other means than an import, such as by reading a file or starting a process. */
  reachesOut: boolean;
  /** The names that it uses and does not declare. */
  globals: string[];
  /** Text to append, which declares one test with `mark` in its title. Only a sabotaged runner passes that. */
  decoy?(mark: string): string;
}

/** What is known of the language that a course's tests are written in. */
export interface Dialect {
  has(key: string): boolean;
  /** A folder that has a file of this name is a package, and is imported as a module of the folder's name would be. */
  packageMarker?: string;
  /** A test may start a program by its file's name, so one that stands for a module keeps its own name too. */
  keepsProgramName?: boolean;
  /** `neighbours` has the course's settings. */
  read(file: SourceFile, neighbours: SourceFile[]): Promise<Reading>;
  /**
   * A module that lets a test file load with no solution: whatever is done with it works. Each collection that is taken
   * from it has `size` items. `uses` are the imports of it, and `importers` the keys of the files that have those.
   */
  standIn?(id: string, size: number, uses: ModuleUse[], importers: string[]): SourceFile[];
  /** A test file's `raw` as it is while it has stand-ins, whose types are not the solution's. */
  untyped?(file: SourceFile): string;
  /** For disguising a solution from a student's own tests. */
  padding: Padding;
}
