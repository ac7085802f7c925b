// What the harness and the host of a test file tell each other.

/**
 * What a name in an import stands for. `names` are those that an import statement binds, with `*` for all. `expect` is
 * the package of that name, which is the function itself.
 */
export type Target =
  | { kind: 'teacher'; key: string }
  | { kind: 'submission'; id: string; names: string[] }
  | { kind: 'framework' | 'expect' }
  | { kind: 'installed' };

/** A test file, or a provided one, as CommonJS. */
export interface TeacherModule {
  code: string;
  imports: Record<string, Target>;
}

export interface ListedTest {
  /** Those of the blocks around it, and its own. */
  titles: string[];
  /** Its index in each of those blocks. */
  position: string;
}

/** The submission, compiled. It exports a `ModuleTable`. */
export interface Submitted {
  file: string;
  format: 'cjs' | 'esm';
}

/** By the id of a submission's module, or the key of a provided file that the submission imports too. */
export type ModuleTable = Record<'submitted' | 'shared', Record<string, () => unknown>> & { isAsync: boolean };

/** What the project's settings for jest or vitest ask for, under their names there. */
export interface Settings {
  clearMocks?: boolean;
  resetMocks?: boolean;
  mockReset?: boolean;
  restoreMocks?: boolean;
  unstubGlobals?: boolean;
  unstubEnvs?: boolean;
  testTimeout?: number;
  /** Before vitest 3, restoring the spies also reset every other mock. */
  restoringResets?: boolean;
  /** The global `expect` is chai's, as a setup file for mocha would have made it. */
  usesChai?: boolean;
}

export interface SuiteRequest {
  /** Starts each of the host's lines. The submission never sees it. */
  token: string;
  entry: string;
  modules: Record<string, TeacherModule>;
  /** Where the allowed packages are resolved from. */
  packagesFolder?: string;
  /** How long a test may wait, unless it says otherwise. */
  timeoutMs: number;
  settings: Settings;
  /** With none, a stand-in takes its place, in which every number and collection has this size. */
  submitted: Submitted | number;
  /** `needs` are helpers such as `jest.fn`, and matchers such as `.toBe`. */
  task: { type: 'list'; needs: string[] } | { type: 'run'; tests: ListedTest[]; chosen: number[] };
}

export interface TestFailure {
  kind: 'assertion' | 'error' | 'timeout';
  message: string;
  details?: string;
  stack?: string;
  /** It was thrown by no test, as from a timer. */
  isStray?: boolean;
}

export interface Listing {
  type: 'listing';
  tests: (ListedTest & { mode: 'run' | 'skip' | 'todo' })[];
  lacking: string[];
  failure?: TestFailure;
  /** A number or a collection was taken from the stand-in, so the list may depend on the solution. */
  wasStandInRead: boolean;
}

/** The process so far. `printed` counts bytes. */
export type Reading = Record<'cpuMs' | 'wallMs' | 'memoryKiB' | 'printed', number>;

export type SuiteNews =
  | Listing
  /** If the process ends now, these tests are why. `isDisturbed` says that earlier ones left timers running. */
  | { type: 'enter'; tests: number[]; isDisturbed: boolean }
  | { type: 'result'; tests: number[]; isPassed: boolean; failure?: TestFailure }
  | { type: 'alive' }
  | { type: 'done' };

export type SuiteEvent = SuiteNews & Reading;
