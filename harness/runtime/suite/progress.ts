import type { File, Suite, Task, Test, VitestRunner } from '@vitest/runner';
import { matchTests, tasksUnder } from './collected.ts';
import { failureOf } from './failure.ts';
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
const SKIPPED: TestFailure = { kind: 'assertion', message: 'The test skipped itself.' };

export interface Run {
  tests: ListedTest[];
  chosen: number[];
  framework: Framework;
  submission: Pick<Submission, 'blame'>;
  /** Why the body of a block, or the file, stopped short. */
  blockFailures: Map<Suite | undefined, TestFailure>;
}

export function enter(tests: number[]): void {
  // One timer is the heartbeat.
  const isDisturbed = getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length > 1;
  send({ type: 'enter', tests, isDisturbed });
}

/** The runner's hooks that choose the tests, and tell the harness how each is getting on. */
export function reportingProgress({ tests, chosen, framework, submission, blockFailures }: Run): Partial<VitestRunner> {
  const [unfinished, indexes] = [new Set(chosen), new Map<Test, number>()];
  let stray: TestFailure | undefined;
  const indexesIn = (task: Task): number[] =>
    task.type === 'test' ? [indexes.get(task) ?? []].flat() : task.tasks.flatMap(indexesIn);
  const finish = (those: number[], failure: TestFailure | undefined): void => {
    const finished = those.filter((index) => unfinished.delete(index));
    if (finished.length > 0) send({ type: 'result', tests: finished, isPassed: !failure, failure });
  };
  const blamed = (): TestFailure | undefined => submission.blame && failureOf(submission.blame.error);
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
  const onStray = (error: unknown): void => {
    stray ??= { ...failureOf(error), isStray: true };
  };
  process.on('uncaughtException', onStray).on('unhandledRejection', onStray);

  return {
    onCollected([file]) {
      const collected = tasksUnder(file as File);
      for (const [test, index] of matchTests(tests, collected)) if (unfinished.has(index)) indexes.set(test, index);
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
    onBeforeTryTask: framework.beforeTest,
    onAfterTryTask: framework.afterTest,
    async onAfterRunTask(test) {
      // An unhandled rejection comes to light only once the test has let go.
      await new Promise(soon);
      const { state, errors = [] } = test.result ?? {};
      finish(indexesIn(test), blamed() ?? stray ?? (state === 'pass' ? undefined : failureOf(errors[0])));
      leave(test);
    },
    onAfterRunSuite(suite) {
      // What is left met a failing `beforeAll`, or skipped itself.
      const [error] = suite.result?.errors ?? [];
      finish(indexesIn(suite), error ? (blamed() ?? failureOf(error)) : SKIPPED);
      leave(suite);
    },
  };
}
