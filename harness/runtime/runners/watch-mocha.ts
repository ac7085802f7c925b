// Follows a run of mocha, of any version since 2, in Node or in a page.
import { failureOf } from './failure.ts';
import type { TestFailure, TestName } from './messages.ts';
import type { Progress } from './progress.ts';

export interface MochaTest {
  type: string;
  title: string;
  file?: string;
  pending?: boolean;
  parent?: MochaSuite;
  timeout(): number;
}

export interface MochaSuite {
  title: string;
  pending?: boolean;
  suites: MochaSuite[];
  tests: MochaTest[];
  bail(isOn: boolean): unknown;
}

export interface MochaRunner {
  suite: MochaSuite;
  on(event: string, listener: (subject: never, error: unknown) => void): unknown;
}

export function testsUnder(suite: MochaSuite): MochaTest[] {
  return [...suite.tests, ...suite.suites.flatMap(testsUnder)];
}

type Declarer = { skip?: unknown; only?: unknown };

/** `it.skip` throws the test's body away, so it has to be undone before a file loads. */
export function unskip(context: Record<string, Declarer | undefined>): void {
  for (const name of ['it', 'specify', 'test', 'describe', 'context', 'suite']) {
    const declare = context[name];
    if (!declare) continue;
    Object.assign(declare, { skip: declare, only: declare });
    if (context[`x${name}`]) context[`x${name}`] = declare;
  }
}

/** With the values that were compared, which mocha's own reporters show as a diff. */
function failureWithValues(error: unknown): TestFailure {
  const [failure, { showDiff, actual, expected }] = [failureOf(error), Object(error)];
  if (!showDiff || typeof expected !== 'object') return failure;
  try {
    const values = `\nExpected: ${JSON.stringify(expected)}\nReceived: ${JSON.stringify(actual)}`;
    return { ...failure, message: failure.message + values.slice(0, 4000) };
  } catch {
    return failure;
  }
}

/** Call it as a reporter is made, when all files have loaded. */
export function watchMocha(progress: Progress, runner: MochaRunner, fileOf = ({ file = '' }: MochaTest) => file): void {
  const [names, ended] = [new Map<unknown, TestName>(), new Set<TestName>()];
  const visit = (suite: MochaSuite, titles: string[], isSkipped: boolean): void => {
    suite.bail(false);
    for (const each of suite.tests) {
      const test = progress.declare(fileOf(each), [...titles, each.title], isSkipped || each.pending === true);
      names.set(each, test);
    }
    for (const inner of suite.suites) visit(inner, [...titles, inner.title], isSkipped || inner.pending === true);
  };
  visit(runner.suite, [], false);
  // A block runs its hooks even for tests that are pending, but not once it has none.
  const dropOmitted = (suite: MochaSuite): void => {
    suite.tests = suite.tests.filter((each) => !progress.isOmitted(names.get(each) as TestName));
    suite.suites.forEach(dropOmitted);
  };
  // A retry is a copy of the test.
  let latest: TestName | undefined;
  const nameOf = (test: MochaTest): TestName | undefined =>
    names.get(test) ?? (latest?.titles.at(-1) === test.title ? latest : undefined);
  const end = (test: TestName | undefined, failure?: TestFailure | 'skipped'): void => {
    if (test) progress.end(test, failure);
    if (test) ended.add(test);
  };
  const hookFailures = new Map<MochaSuite | undefined, TestFailure>();
  runner.on('start', () => {
    // By now, `only` has taken the others out.
    const kept = new Set<unknown>(testsUnder(runner.suite));
    for (const [each, test] of names) if (!kept.has(each)) progress.leaveOut(test);
    dropOmitted(runner.suite);
  });
  runner.on('test', (each: MochaTest) => {
    latest = nameOf(each);
    if (latest && !each.pending) progress.start(latest, each.timeout());
  });
  runner.on('pass', (each: MochaTest) => end(nameOf(each)));
  runner.on('pending', (each: MochaTest) => end(nameOf(each), 'skipped'));
  runner.on('fail', (each: MochaTest, error) => {
    if (each.type === 'test' && nameOf(each)) end(nameOf(each), failureWithValues(error));
    else hookFailures.set(each.parent, failureWithValues(error));
  });
  runner.on('suite end', (suite: MochaSuite) => {
    // mocha leaves out the rest of a block whose hook has failed.
    const failure = hookFailures.get(suite);
    const rest = failure
      ? testsUnder(suite).filter((each) => !each.pending && !ended.has(names.get(each) as TestName))
      : [];
    for (const each of rest) end(names.get(each), failure);
    if (failure && rest.length === 0) progress.send({ type: 'stray', what: 'error' });
  });
  runner.on('end', () => progress.done());
}
