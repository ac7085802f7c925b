import type { Languages } from '../../compile/languages/table.ts';
import type { SourceFile } from '../../compile/source.ts';
import type { RunnerPlan } from '../../runtime/runners/messages.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Reading } from '../dialects/dialect.ts';
import type { Course } from '../suite.ts';
import type { Invocation, Word } from '../test-script.ts';

/** What a course's folder shows, before its runner is known. */
export interface Evidence {
  /** Those that are settings, code or pages, whoever's they turn out to be. */
  files: SourceFile[];
  /** Of the files that look like tests, by key. */
  tests: Map<string, Reading | undefined>;
  dependencies: Record<string, string>;
}

export interface Machinery {
  sandbox: Sandbox;
  languages: Languages;
  signal?: AbortSignal;
}

/** A runner, as this machine has it. */
export interface Installed {
  /** Its name and version, for reports. */
  label: string;
  /** Plain data that changes whenever it or the course's dependencies do. */
  stamp: unknown;
  /** What it reads, besides the system's programs, the course's npm packages and tiltyard's hooks. */
  readable: string[];
  /** Folders for the front of PATH. */
  path?: string[];
  /** Packages of tiltyard's own that the course's files may import, by name, with their folders. */
  lent?: Record<string, string>;
  /** Of these names, as the tests import them, those that are neither built in nor installed, each with its module's id. */
  unfound?(names: string[]): Promise<Map<string, string>>;
  /** Whether a failure's message shows that the toolchain is older than the submission needs. */
  tooOldFor?(message: string, files: SourceFile[]): { message: string; fix: string } | undefined;
  /** The name of the package that a failure's message says is missing, if it says so. */
  lackIn?(message: string): { name: string; fix: string } | undefined;
  start(sitting: Sitting): Start;
}

/** One process of a runner. */
export interface Sitting {
  plan: RunnerPlan;
  /** A folder of its own, for caches and builds. */
  temporary: string;
  /** The keys of the teacher's test files that are in its folder, and of the submission's files. */
  tests: string[];
  submitted: string[];
}

export interface Start {
  /** The program, by its absolute path, and its arguments. */
  words: (string | Word)[];
  env?: Record<string, string>;
  /** To be put in the course's folder. */
  files?: SourceFile[];
}

/** Starts a real test runner, with a hook that sends the events of runtime/runners/messages.ts. */
export interface Runner {
  /** Whether this command of the course's test script starts it. */
  isStartedBy?(command: Invocation): boolean;
  /** Failing a script: by the course's dependencies or settings, and failing those, by its tests. */
  isDeclaredBy?(evidence: Evidence): boolean;
  isShownBy?(evidence: Evidence): boolean;
  /** The keys of files that are the teacher's, though their names do not say so. */
  owns?(evidence: Evidence): string[];
  /** The keys of the scripts that it loads for every test file, which therefore need not import them. */
  loads?(evidence: Evidence): string[];
  /** Whether its command names this file. One of the teacher's is then in every hidden run, and a test if it is code. */
  names?(key: string): boolean;
  /** Where no file declares tests, each among the tests that no other imports is one. */
  takesScripts?: boolean;
  /** What to append to a test file, in place of the `usual` of its dialect. */
  decoy?(file: SourceFile, mark: string, usual?: string): string | undefined;
  /** Settings that a folder of plain tests lacks. */
  supply?(evidence: Evidence): SourceFile[];
  /** Throws an InputError, with the command that installs it, if this machine lacks it. */
  find(course: Course, machinery: Machinery): Promise<Installed>;
  /** It cannot run tests that a student writes. */
  hasFixedTests?: boolean;
  /** No test file can see what another has done. */
  isolatesFiles?: boolean;
  /** It writes in node_modules, which therefore has to be a folder of its own. */
  writesAmongPackages?: boolean;
  /** It opens a socket at every start, so that shows no need of a network. */
  probesSockets?: boolean;
}
