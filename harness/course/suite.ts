import { posix } from 'node:path';
import type { SourceFile } from '../compile/source.ts';
import type { RunnerChoice } from '../model/kind.ts';
import type { TestName } from '../runtime/runners/messages.ts';
import type { TestScript } from './test-script.ts';

export interface TeacherFile extends SourceFile {
  /** The public tests' process has it, and so may a kit. */
  isPublic?: boolean;
  /** It is named like a test file, or declares tests. The runner may yet pass it over. */
  isTest?: boolean;
  /** It is a setting of tiltyard's, for a folder that lacks one. */
  isSupplied?: boolean;
  /** It is data that the tests name, and nothing says whether students are to change it. */
  isDisputable?: boolean;
  /** Another of the teacher's files imports it. */
  isImported?: boolean;
  /** The submitted modules that it imports, by itself or through the teacher's other files. */
  uses?: string[];
  /** What is appended to it for a run: a test that must fail. */
  decoy?: string;
}

/** A course's folder, as a runner needs it. It is plain data, so it can travel. */
export interface Course {
  runner: RunnerChoice;
  /** Where its dependencies were looked for from. A worker that lacks the folder looks from its own. */
  home: string;
  /** See `TestFiles`. */
  trail: string[];
  /** The teacher's files, which always win. */
  files: TeacherFile[];
  /** The keys of folders that every run has, even with no file in them. */
  emptyFolders: string[];
  /** The keys of its code that no run gets, since nothing names it. */
  withheld: string[];
  /** See `TestFiles`. */
  answers?: string[];
  /** The starter code. It fills in for what a submission lacks. */
  starter: SourceFile[];
  /** The ids of the modules that the teacher's files import from a submission. */
  modules: string[];
  /** The keys of the teacher's own copies of what comes from a submission, with their digests. They never run for one. */
  ownCopies: Record<string, string>;
  /** The patterns of the course's files that come from a submission, if the teacher has said. */
  submitted?: string[];
  /** What `npm test` does, if that starts this runner. */
  script?: TestScript;
  /** The npm packages that its package.json asks for, with their ranges. */
  dependencies: Record<string, string>;
  /** Absolute paths. */
  classpath: string[];
  runsSkipped: boolean;
  /** What the title of each decoy holds. */
  decoyMark: string;
}

export interface ListedTest extends Omit<TestName, 'file'> {
  /** The CPU time that it took with the teacher's right solution, which passed it. */
  rightMs?: number;
}

/** The solutions that a student's own tests are run on. All have the same keys. */
export interface Versions {
  right: SourceFile[];
  faulty: SourceFile[][];
  /** The fingerprints of the tests that students were given. */
  given: string[];
  /** The problem names no such tests, so `given` has all of the teacher's: students may have the whole folder. */
  isGivenPresumed: boolean;
}

/** A course, and what its runner found with the teacher's own code. */
export interface Suite extends Course {
  /** The runner and its version. */
  label: string;
  /** Those that count, by file. */
  tests: Record<string, ListedTest[]>;
  /** The files whose tests students may see. */
  publicFiles: string[];
  /** The tests that do not count, by `keyOfTest`. */
  leftOut: string[];
  /** A right solution gave the list, so a submission that makes other tests is at fault itself. */
  isListedByRight: boolean;
  /** The teacher's own code looks like a cheat to the runner's check of equality, which therefore proves nothing. */
  trustsEquality: boolean;
  /** What the runner needs for itself: the longest time to load a file, and its memory. */
  overhead: { loadMs: number; memoryKiB: number };
  /** Whether the teacher's own copies pass none, some or all of the tests. */
  ownCopiesPass?: 'none' | 'some' | 'all';
  /** Where the student's tests are what is marked. */
  versions?: Versions;
  /** Of all the rest. */
  digest: string;
}

export const keyOfTest = ({ file, titles, nth }: TestName): string => JSON.stringify([file, titles, nth]);

export const isScript = (key: string): boolean => /\.[cm]?[jt]sx?$/i.test(key);

/** A file's key, without what an import of a script may leave out. */
export function moduleId(path: string): string {
  const id = posix.normalize(path).replace(/\/$|\.[cm]?[jt]sx?$/g, '');
  return id === '' || id === '.' ? 'index' : id.replace(/\/index$/, '');
}
