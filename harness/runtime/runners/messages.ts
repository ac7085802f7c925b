// What the harness and a runner's hook say to each other.

/** `nth` counts the earlier tests of that file with the same titles. */
export interface TestName {
  /** From the course's folder, with forward slashes. */
  file: string;
  /** Its blocks, outermost first, and then its own title. */
  titles: string[];
  nth: number;
}

/** In JSON, in the file that the variable TILTYARD_PLAN names. */
export interface RunnerPlan {
  /** The course's folder. */
  root: string;
  /** The file to append events to. Each line is the HMAC-SHA256 of an event's JSON in hex, a space, and that JSON. */
  log: string;
  /** For the HMAC, as UTF-8. A hook removes the plan before a submission runs, unless a later process needs it. */
  key: string;
  /** Tests not to run, and files none of whose tests are to run. They are still declared, and get no result. */
  omitted: TestName[];
  omittedFiles: string[];
  /** Run what the files skip, too. */
  runsSkipped: boolean;
  /** For a hook in Node. Only a run with none of a student's code makes it. */
  codeCache?: { file: string; isToBeMade: boolean };
}

export interface TestFailure {
  /** `timeout` is the runner's own. `problem` is a fault that no submission could avoid, such as a missing snapshot. */
  kind: 'assertion' | 'error' | 'timeout' | 'problem';
  /** Its first line is the summary. */
  message: string;
  /** The submission does not compile by itself, so this quotes no test. */
  isCompileError?: boolean;
  /** Innermost first. A path is absolute, or the end of a file's key. */
  frames?: { path: string; line: number }[];
}

export type TestEvent =
  | { type: 'load'; file: string }
  /** The file did not load. With no file, nothing did. */
  | { type: 'broken'; file?: string; failure: TestFailure }
  /**
   * From a runner that knows its tests before it runs them, in the order of the file. It may be sent again, to say that a
   * test is skipped whatever the submission does. A `skipped` result alone means that it skipped itself as it ran.
   */
  | { type: 'declare'; test: TestName; isSkipped: boolean }
  /** It voids an earlier result, as for a retry. `timeoutMs` is how long the runner would wait. */
  | { type: 'start'; test: TestName; timeoutMs?: number }
  /** A later failure overrules an earlier pass. */
  | {
      type: 'result';
      test: TestName;
      status: 'passed' | 'failed' | 'skipped';
      failure?: TestFailure;
      cpuMs?: number;
      wallMs?: number;
      /** The end of what it printed. */
      printed?: string;
    }
  /** An assertion passed for a value that claims to equal anything. */
  | { type: 'suspect'; test?: TestName }
  /** Something failed that is no test's: a step before the runner, or an error outside any test. */
  | { type: 'stray'; what: 'step' | 'error' }
  | { type: 'done' };
