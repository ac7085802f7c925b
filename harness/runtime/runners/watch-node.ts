// Follows the tests of one file inside node:test. As in Node's own count, a test and each of its subtests are all tests.
import { failureOf } from './failure.ts';
import type { TestFailure, TestName } from './messages.ts';
import type { Progress } from './progress.ts';

interface NodeTest {
  name: string;
  parent: NodeTest | null;
  reportedType?: string;
  fn(): void;
  subtests: NodeTest[];
  hooks: Record<'before' | 'after', unknown[]>;
  timeout: number | null;
  skipped: boolean;
  isTodo?: boolean;
  filtered?: boolean;
  passed: boolean;
  error: { failureType?: string; cause?: unknown } | null;
  buildSuite?: Promise<unknown>;
  createSubtest(kind: unknown, name: unknown, options: unknown, fn: unknown, overrides?: object): NodeTest;
  run(...args: unknown[]): Promise<void>;
  /** Called on the parent once a test's result is settled, and before the next test starts. */
  addReadySubtest(test: NodeTest): void;
}

/** Node shows where a module's syntax error is only as the process dies. This line tells the parent to listen. */
export const UNPARSED = 'tiltyard: a file did not parse';

const UNFINISHED: TestFailure = { kind: 'assertion', message: 'One of its subtests did not finish.' };

const isSuite = (test: NodeTest): boolean => test.reportedType === 'suite';
const lineOf = (test: NodeTest): NodeTest[] => (test.parent ? [...lineOf(test.parent), test] : []);

function failureIn(test: NodeTest): TestFailure {
  const { error, parent } = test;
  if (error?.failureType === 'cancelledByParent' && parent?.error) return failureIn(parent);
  const isWrapper = error?.cause !== undefined && typeof error.cause !== 'string';
  return failureOf(isWrapper ? error.cause : (Object(error).message ?? error), error?.failureType === 'subtestsFailed');
}

export class NodeWatch {
  hasBegun = false;
  readonly #progress: Progress;
  readonly #path: string;
  readonly #names = new Map<NodeTest, TestName>();
  /** Those that are to get a result, and have none yet. */
  readonly #open = new Set<NodeTest>();
  readonly #running = new Set<NodeTest>();
  /** Those that run without a subtest which has ended an earlier process. */
  readonly #incomplete = new Set<NodeTest>();

  constructor(progress: Progress, path: string) {
    this.#progress = progress;
    this.#path = path;
  }

  /** The next test, while none is running. */
  waiting(): TestName | undefined {
    const [next] = this.#open;
    return next && this.#running.size === 0 ? this.#names.get(next) : undefined;
  }

  attach(prototype: NodeTest): void {
    const [watch, { createSubtest, run, addReadySubtest }] = [this, prototype];
    const unskipped = this.#progress.runsSkipped ? { skip: undefined, only: undefined } : {};
    prototype.createSubtest = function (this: NodeTest, kind, name, options, fn, overrides) {
      const test = createSubtest.call(this, kind, name, options, fn, { ...overrides, ...unskipped });
      if (isSuite(test)) watch.#watchSuite(test);
      else watch.#declare(test);
      return test;
    };
    prototype.run = function (this: NodeTest, ...args) {
      watch.#start(this);
      return run.apply(this, args);
    };
    prototype.addReadySubtest = function (this: NodeTest, test) {
      if (isSuite(test)) watch.#endSuite(test);
      else watch.#end(test);
      addReadySubtest.call(this, test);
    };
  }

  #openUnder(block: NodeTest): NodeTest[] {
    return [...this.#open].filter((test) => test !== block && lineOf(test).includes(block));
  }

  #watchSuite(suite: NodeTest): void {
    const { run } = suite;
    suite.run = () => {
      this.hasBegun = true;
      // Its hooks may be what ended an earlier process. An async block can still be declaring its tests.
      suite.buildSuite = Promise.resolve(suite.buildSuite).then(() => {
        if (this.#openUnder(suite).length === 0) Object.assign(suite.hooks, { before: [], after: [] });
      });
      return run.call(suite);
    };
  }

  #declare(test: NodeTest): void {
    const [progress, line] = [this.#progress, lineOf(test)];
    const isSkipped = test.skipped || test.isTodo === true;
    const titles = line.map(({ name }) => name);
    const name = progress.declare(this.#path, titles, isSkipped);
    this.#names.set(test, name);
    if (!progress.isOmitted(name)) {
      if (!isSkipped) this.#open.add(test);
      return;
    }
    // When a whole file is only being listed, subtests are still found by running what makes them.
    const isListing = progress.isOmitted({ ...name, titles: [] });
    if (isListing && String(test.fn).includes('.test(')) return;
    Object.assign(test, { skipped: true, fn: () => {} });
    if (!isSkipped) for (const outer of line) this.#incomplete.add(outer);
  }

  #start(test: NodeTest): void {
    if (this.#names.has(test)) this.hasBegun = true;
    if (!this.#open.has(test)) return;
    // A test that was still open when its subtest ended the process would be left out of the next, with all its subtests.
    for (const outer of lineOf(test))
      if (this.#running.delete(outer)) this.#progress.end(this.#names.get(outer) as TestName, UNFINISHED);
    this.#running.add(test);
    this.#progress.start(this.#names.get(test) as TestName, test.timeout ?? undefined);
  }

  #end(test: NodeTest): void {
    const [progress, name] = [this.#progress, this.#names.get(test) as TestName];
    if (test.filtered) progress.leaveOut(name);
    if (!this.#open.delete(test) || test.filtered) return;
    // This voids the result that stood in for it.
    if (!this.#running.delete(test) && test.subtests.length > 0) progress.start(name);
    if (test.isTodo || (test.skipped && test.passed)) progress.end(name, 'skipped');
    else if (!test.passed) progress.end(name, failureIn(test));
    else progress.end(name, this.#incomplete.has(test) ? UNFINISHED : undefined);
  }

  #endSuite(suite: NodeTest): void {
    const [progress, cause] = [this.#progress, suite.error?.failureType];
    for (const [test, name] of suite.filtered ? this.#names : []) {
      if (!lineOf(test).includes(suite)) continue;
      progress.leaveOut(name);
      this.#open.delete(test);
    }
    for (const test of this.#openUnder(suite)) {
      progress.end(this.#names.get(test) as TestName, failureIn(suite));
      this.#open.delete(test);
    }
    // The block threw, so the rest of its tests were never made.
    if (cause === 'testCodeFailure') progress.broken(this.#path, failureIn(suite));
    if (cause === 'hookFailed' && suite.subtests.every(({ passed }) => passed))
      progress.send({ type: 'stray', what: 'error' });
  }
}
