/** The paths of a problem's files, by their keys under its folder. */
export interface TestFiles extends Record<'tests' | 'provided' | 'others', Record<string, string>> {
  /** The keys of test files that are left out, because of the folder that they are in. */
  copies: string[];
  /** The keys of the files in a folder of model answers, which is left out too. */
  answers?: string[];
  emptyFolders?: string[];
  /** The folders from that of the project that it is a part of down to its own. Keys that start with ../ lead up them. */
  trail?: string[];
  /** By their keys, the contents of files that a kit has in its record, which are read in place of any on disk. */
  texts?: Record<string, string>;
}

export const RUNNER_NAMES = [
  'jest',
  'vitest',
  'mocha',
  'jasmine',
  'node',
  'tsc',
  'pytest',
  'unittest',
  'junit',
  'page',
] as const;

/** A test runner that tiltyard knows, or any command. With no `report` in JUnit's XML, its exit code is the one case. */
export type RunnerChoice = (typeof RUNNER_NAMES)[number] | { command: string[]; report?: string };

/** The solution reads each case's input, and what it prints is checked. */
export interface BatchKind {
  type: 'batch';
}

/** The solution talks with the problem's interactor. */
export interface InteractiveKind {
  type: 'interactive';
}

/** The checker or interactor may have the solution run again on another input. */
export interface MultiPassKind {
  type: 'multi-pass';
  /** How many runs a case may take in all. */
  mostPasses: number;
  isInteractive: boolean;
}

/** Each case calls a function or class of the solution's. */
export interface CallKind {
  type: 'call';
  name: string;
  /** The class's methods for which some answer has a result, and those for which none has. Known with the cases. */
  valuedMethods: string[];
  voidMethods: string[];
}

/** The cases are the tests that a runner finds, so there are none until a harness has listed them. */
export interface TestsKind {
  type: 'tests';
  files: TestFiles;
  /** Where the folder does not show it. */
  runner?: RunnerChoice;
  /** Patterns of its files: the teacher's, the public tests outside sample/, and the students' if they are declared. */
  provided: string[];
  publicTests: string[];
  submitted?: string[];
  /** Jars and folders of them, besides lib/. */
  classpath: string[];
  /** Skipped tests are cases too. */
  runSkipped: boolean;
  /** The problem's own file or folder that students start from. */
  starter?: string;
}

/** What is played against a solution. The format that reads a problem settles it, and nothing else works it out. */
export type Kind = BatchKind | InteractiveKind | MultiPassKind | CallKind | TestsKind;

export function isInteractive(kind: Kind): boolean {
  return kind.type === 'interactive' || (kind.type === 'multi-pass' && kind.isInteractive);
}

export function testFilesOf(kind: Kind): TestFiles | undefined {
  return kind.type === 'tests' ? kind.files : undefined;
}

/** The function or class that each case calls. */
export function calledName(kind: Kind): string | undefined {
  return kind.type === 'call' ? kind.name : undefined;
}
