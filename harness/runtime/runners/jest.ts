// jest takes `runFile` as its testRunner, which hands each file on to the real one, and `Reporter` as its only reporter.
import { Console } from 'node:console';
import { watchMatchers } from './equals-anything.ts';
import { failureOf } from './failure.ts';
import { requireAs } from './installed.ts';
import type { TestName } from './messages.ts';
import { namer, Progress } from './progress.ts';

interface JestBlock {
  name: string;
  mode?: string;
  timeout?: number;
  children?: JestBlock[];
  errors: unknown[];
}

type OnEvent = (
  event: { name: string; test: JestBlock },
  state: { rootDescribeBlock: JestBlock; hasFocusedTests: boolean; testTimeout: number },
) => unknown;

interface Environment {
  global: { console: unknown } & Record<symbol, { matchers: object }>;
  handleTestEvent?: OnEvent;
}

interface FileResult {
  testFilePath: string;
  testExecError?: unknown;
  testResults: { ancestorTitles: string[]; title: string; status: string; failureMessages: string[] }[];
}

type RunFile = (
  all: unknown,
  config: unknown,
  environment: Environment,
  runtime: unknown,
  path: string,
) => Promise<FileResult>;

const progress = new Progress();
/** A project's own `runner` may go round `runFile`, and then nothing is known of its tests. */
const filesRun = new Set<string>();
const UNSEEN =
  'The "runner" in the settings of jest runs it, and tiltyard cannot follow that. Take that out, or add "runner: { command: [npm, test] }" to problem.yaml.';
progress.codeCache.serveContexts();

function realRunner(): RunFile {
  const from = requireAs('@jest/core', 'jest-config');
  let path: string;
  try {
    path = from.resolve('jest-circus/runner');
  } catch {
    // Before version 27 it came only where a course asked for it. This one tells nothing until a file has ended.
    path = from.resolve('jest-jasmine2');
  }
  return from(path).default ?? from(path);
}

function declareAll(path: string, state: Parameters<OnEvent>[1]): Map<JestBlock, TestName> {
  const names = new Map<JestBlock, TestName>();
  if (progress.runsSkipped) state.hasFocusedTests = false;
  const visit = (entry: JestBlock, titles: string[], isInSkipped: boolean): void => {
    if (progress.runsSkipped && entry.mode !== 'todo') entry.mode = undefined;
    const isSkipped = isInSkipped || entry.mode === 'skip' || entry.mode === 'todo';
    for (const inner of entry.children ?? []) visit(inner, [...titles, inner.name], isSkipped);
    if (entry.children) return;
    const test = progress.declare(path, titles, isSkipped || (state.hasFocusedTests && entry.mode !== 'only'));
    names.set(entry, test);
    if (progress.isOmitted(test)) entry.mode = 'skip';
  };
  visit(state.rootDescribeBlock, [], false);
  return names;
}

/** jest keeps an error with the place where its test was declared. */
const firstError = ([error]: unknown[]): unknown => (Array.isArray(error) ? (error[0] ?? error[1]) : error);

export const runFile: RunFile = async (all, config, environment, runtime, path) => {
  filesRun.add(path);
  progress.load(path);
  // jest's own would keep what is printed until the file ends.
  environment.global.console = new Console(process.stdout, process.stderr);
  const own = environment.handleTestEvent?.bind(environment);
  const failed = new Set<string>();
  let names = new Map<JestBlock, TestName>();
  environment.handleTestEvent = (event, state) => {
    const test = names.get(event.test);
    if (event.name === 'run_start') {
      names = declareAll(path, state);
      const { matchers = {} } = environment.global[Symbol.for('$$jest-matchers-object')] ?? {};
      watchMatchers(
        progress,
        matchers,
        (self, [actual], result) => Object(result).pass && !Object(self).isNot && actual,
      );
    }
    if (test && event.name === 'test_start' && !progress.isOmitted(test))
      progress.start(test, event.test.timeout ?? state.testTimeout);
    if (test && event.name === 'test_done') {
      const { errors } = event.test;
      if (errors.length > 0) failed.add(JSON.stringify(test));
      progress.end(test, errors.length > 0 ? failureOf(firstError(errors)) : undefined);
    }
    return own?.(event, state);
  };
  const result = await realRunner()(all, config, environment, runtime, path);
  // The last word is the runner's own result: a test may fail after it has ended.
  const name = namer();
  for (const { ancestorTitles, title, status, failureMessages } of result.testResults) {
    const test = name(progress.fileOf(path), [...ancestorTitles, title]);
    if (status === 'passed') progress.end(test);
    else if (status !== 'failed') progress.isOmitted(test) || progress.leaveOut(test);
    else if (!failed.has(JSON.stringify(test))) progress.end(test, failureOf(failureMessages[0]));
  }
  return result;
};

export class Reporter {
  onTestResult(_: unknown, { testFilePath, testExecError, testResults }: FileResult): void {
    if (!testExecError && !filesRun.has(testFilePath))
      progress.broken(testFilePath, { kind: 'problem', message: UNSEEN, frames: [] });
    if (!testExecError) return;
    if (testResults.length > 0) progress.send({ type: 'stray', what: 'error' });
    else progress.broken(testFilePath, failureOf(testExecError));
  }

  onRunComplete(): void {
    progress.done();
  }
}
