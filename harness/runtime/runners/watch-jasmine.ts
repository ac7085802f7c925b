// Follows a run of jasmine, of any version since 2, in Node or in a page.
import { holdsMatcher } from './equals-anything.ts';
import { failureOf } from './failure.ts';
import type { TestFailure, TestName } from './messages.ts';
import type { Progress } from './progress.ts';

interface JasmineNode {
  id: string;
  description: string;
  children?: JasmineNode[];
  markedPending?: boolean;
  /** Version 2 applies a filter as it makes each spec, so a later one has to call this. */
  disable?(): void;
}

interface Result {
  id: string;
  status?: string;
  failedExpectations?: { matcherName?: string; message: string; stack?: string }[];
}

interface Env extends Record<'it' | 'xit' | 'fit' | 'describe' | 'xdescribe' | 'fdescribe', unknown> {
  topSuite(): JasmineNode;
  addReporter(reporter: object): void;
  /** Before version 3.3, the next two stand in its place. */
  configure?(settings: object): void;
  configuration?(): { specFilter?(spec: JasmineNode): boolean };
  specFilter?(spec: JasmineNode): boolean;
  randomizeTests?(isOn: boolean): void;
}

type Comparer = { equals(...args: unknown[]): boolean };

export interface Jasmine {
  DEFAULT_TIMEOUT_INTERVAL: number;
  getEnv(): Env;
  MatchersUtil?: { prototype: Comparer };
  matchersUtil?: Comparer;
}

function failureIn({ failedExpectations: [first] = [] }: Result): TestFailure | undefined {
  return first && failureOf({ message: first.message, stack: first.stack }, Boolean(first.matcherName));
}

function watchEquality(progress: Progress, jasmine: Jasmine): void {
  const comparer = jasmine.MatchersUtil?.prototype ?? jasmine.matchersUtil;
  const equals = comparer?.equals;
  if (!comparer || !equals) return;
  let depth = 0;
  comparer.equals = function (this: unknown, ...args): boolean {
    depth++;
    try {
      const isEqual = equals.apply(this, args);
      // Further in, the expected value may come first.
      if (isEqual && depth === 1 && holdsMatcher(args[0])) progress.suspect();
      return isEqual;
    } finally {
      depth--;
    }
  };
}

/** Call it before any spec file loads. */
export class JasmineWatch {
  readonly #progress: Progress;
  readonly #jasmine: Jasmine;
  readonly #env: Env;
  readonly #names = new Map<string, TestName>();
  #claimed = 0;

  constructor(progress: Progress, jasmine: Jasmine) {
    this.#progress = progress;
    this.#jasmine = jasmine;
    this.#env = jasmine.getEnv();
    const { it, describe } = this.#env;
    if (progress.runsSkipped) Object.assign(this.#env, { xit: it, fit: it, xdescribe: describe, fdescribe: describe });
    watchEquality(progress, jasmine);
  }

  /** The specs that are new since the last call are this file's. With no file, they are not to run. */
  claim(path: string | undefined): void {
    const visit = (entry: JasmineNode, titles: string[]): void => {
      const own = [...titles, entry.description];
      for (const child of entry.children ?? []) visit(child, own);
      if (entry.children) return;
      const test = path === undefined ? undefined : this.#progress.declare(path, own, entry.markedPending === true);
      if (test) this.#names.set(entry.id, test);
      if (!test || this.#progress.isOmitted(test)) entry.disable?.();
    };
    const { children = [] } = this.#env.topSuite();
    for (const entry of children.slice(this.#claimed)) visit(entry, []);
    this.#claimed = children.length;
  }

  /** Call it when all have loaded. The order is the files' own, so that a mark does not depend on chance. */
  follow(): void {
    const [env, progress, names] = [this.#env, this.#progress, this.#names];
    const { specFilter: own } = env.configuration?.() ?? env;
    const specFilter = (spec: JasmineNode): boolean => {
      const test = names.get(spec.id);
      const isLeftOut = spec.markedPending || own?.(spec) === false;
      if (test && isLeftOut) progress.leaveOut(test);
      return test !== undefined && !isLeftOut && !progress.isOmitted(test);
    };
    if (env.configure) env.configure({ specFilter, random: false, stopOnSpecFailure: false });
    else Object.assign(env, { specFilter }).randomizeTests?.(false);
    const stray = (result: Result): void => failureIn(result) && progress.send({ type: 'stray', what: 'error' });
    env.addReporter({
      specStarted: ({ id }: Result) => {
        const test = names.get(id);
        if (test && !progress.isOmitted(test)) progress.start(test, this.#jasmine.DEFAULT_TIMEOUT_INTERVAL);
      },
      specDone: (result: Result) => {
        const test = names.get(result.id);
        const failure =
          result.status === 'failed' ? (failureIn(result) ?? failureOf('It has no expectation.')) : 'skipped';
        if (test) progress.end(test, result.status === 'passed' ? undefined : failure);
        // As beside a focused one.
        if (test && result.status === 'excluded' && !progress.isOmitted(test)) progress.leaveOut(test);
      },
      suiteDone: stray,
      jasmineDone: (result?: Result) => {
        if (result) stray(result);
        progress.done();
      },
    });
  }
}
