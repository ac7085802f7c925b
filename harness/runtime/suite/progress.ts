import type { File, Suite, Task, Test, VitestRunner } from '@vitest/runner';
import { matchTests, tasksUnder } from './collected.ts';
import { failureOf, SKIPPED } from './failure.ts';
import type { Framework } from './framework.ts';
import { send } from './line.ts';
import type { ListedTest, TestFailure } from './messages.ts';
import type { Submission } from './submission.ts';

const { getActiveResourcesInfo } = process;
const soon = setImmediate;
const UNDECLARED: TestFailure = {
  kind: 'assertion',
  message: 'With this solution, the file does not declare this test.',
};

export interface Run {
  tests: ListedTest[];
  chosen: number[];
  framework: Framework;
  submission: Pick<Submission, 'blame' | 'empty'>;
  /** Why the body of a block, or the file, stopped short. */
  blockFailures: Map<Suite | undefined, TestFailure>;
}

function isWithin(task: Task, block: Suite): boolean {
  return task.file === block || task.suite === block || (task.suite !== undefined && isWithin(task.suite, block));
}

export function enter(tests: number[]): void {
  // One timer is the heartbeat.
  const isDisturbed = getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length > 1;
  send({ type: 'enter', tests, isDisturbed });
}

/** The runner's hooks that choose the tests, and tell the harness how each is getting on. */
export function reportingProgress({ tests, chosen, framework, submission, blockFailures }: Run): Partial<VitestRunner> {
  const [unfinished, indexes] = [new Set(chosen), new Map<Test, number>()];
  const failed = new Set<number>();
  let listedIndexes = new Map<Test, number>();
  let stray: TestFailure | undefined;
  const indexesIn = (task: Task): number[] =>
    task.type === 'test' ? [indexes.get(task) ?? []].flat() : task.tasks.flatMap(indexesIn);
  const finish = (those: number[], failure: TestFailure | undefined): void => {
    const finished = those.filter((index) => unfinished.delete(index));
    for (const index of failure ? finished : []) failed.add(index);
    if (finished.length > 0) send({ type: 'result', tests: finished, isPassed: !failure, failure });
  };
  const blamed = (): TestFailure | undefined => submission.blame && failureOf(submission.blame.error);
  /** With `require`, a forgotten export shows only as something that is not a function. */
  const explained = (failure: TestFailure): TestFailure => {
    const remarks = failure.message.startsWith('TypeError') ? [...submission.empty] : [];
    return { ...failure, message: [failure.message, ...remarks.map((id) => `${id} exports nothing`)].join('; ') };
  };
  const begin = (task: Task): void => {
    if (task.mode !== 'run') return;
    [submission.blame, stray] = [undefined, undefined];
    enter(indexesIn(task));
  };
  /** A block's `afterAll` hooks follow its last test. */
  const leave = (task: Task): void => {
    const block = task.suite ?? task.file;
    if (block.tasks.findLast(({ mode }) => mode === 'run') === task) enter(indexesIn(block));
  };
  /** The block's last test bears it. If some were not run, the hook may only have missed what they do. */
  const failAfterwards = (block: Suite, failure: TestFailure): void => {
    const held = indexesIn(block);
    const isWhole = [...listedIndexes].every(([test, index]) => held.includes(index) || !isWithin(test, block));
    if (!isWhole || held.length === 0 || held.some((index) => failed.has(index))) return;
    failed.add(held.at(-1) as number);
    send({ type: 'result', tests: held.slice(-1), isPassed: false, failure });
  };
  const onStray = (error: unknown): void => {
    stray ??= { ...failureOf(error), isStray: true };
  };
  process.on('uncaughtException', onStray).on('unhandledRejection', onStray);

  return {
    onCollected([file]) {
      const collected = tasksUnder(file as File);
      listedIndexes = matchTests(tests, collected);
      for (const [test, index] of listedIndexes) if (unfinished.has(index)) indexes.set(test, index);
      for (const task of [file as File, ...collected.map((each) => each.task)]) {
        // One test at a time, in order, so that each has its own time and its own crash.
        Object.assign(task, { mode: indexesIn(task).length > 0 ? 'run' : 'skip', concurrent: false, shuffle: false });
      }
      const declared = new Set(indexes.values());
      const broken = collected.filter(({ task }) => blockFailures.has(task as Suite)).reverse();
      for (const index of chosen.filter((each) => !declared.has(each))) {
        const block = broken.find(({ position }) => tests[index]?.position.startsWith(position));
        finish([index], blockFailures.get(block?.task as Suite | undefined) ?? UNDECLARED);
      }
    },
    onBeforeRunSuite: begin,
    onBeforeRunTask: begin,
    onBeforeTryTask: ({ fullTestName }) => framework.beforeTest(fullTestName),
    onAfterTryTask: framework.afterTest,
    async onAfterRunTask(test) {
      // An unhandled rejection comes to light only once the test has let go.
      await new Promise(soon);
      const { state, errors = [] } = test.result ?? {};
      const own = errors.length > 0 ? explained(failureOf(errors[0])) : SKIPPED;
      finish(indexesIn(test), blamed() ?? stray ?? (state === 'pass' ? undefined : own));
      leave(test);
    },
    onAfterRunSuite(suite) {
      const [error] = suite.result?.errors ?? [];
      const failure = error ? (blamed() ?? failureOf(error)) : undefined;
      const held = indexesIn(suite);
      // Any that are left met a failing `beforeAll`, or skipped themselves. With none left, an `afterAll` failed.
      if (held.some((index) => unfinished.has(index))) finish(held, failure ?? SKIPPED);
      else if (failure) failAfterwards(suite, failure);
      leave(suite);
    },
  };
}
