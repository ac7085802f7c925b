// Runs beside each test file. Only here can a test's start be told before the test blocks the process.
import { watchMatchers } from './equals-anything.ts';
import type { TestName } from './messages.ts';
import { Progress } from './progress.ts';
import { type FileTask, failureIn, testsIn, type VitestTask } from './vitest-tasks.ts';

interface Hooks {
  onCollectStart?(file: FileTask): unknown;
  onCollected?(files: FileTask[]): unknown;
  onBeforeRunTask?(task: VitestTask): unknown;
  onAfterRunTask?(task: VitestTask): unknown;
  onAfterRunFiles?(files: FileTask[]): unknown;
}

interface Chai {
  Assertion: { prototype: object };
  util: { flag(assertion: unknown, name: string): unknown };
}

const progress = new Progress(true);
const names = new Map<VitestTask, TestName>();
let isWatching = false;

function declareAll(file: FileTask): void {
  for (const { task, titles, around } of testsIn(file)) {
    const line = [task, ...around];
    if (progress.runsSkipped) for (const each of line) if (each.mode === 'skip') each.mode = 'run';
    const isSkipped = line.some(({ mode }) => mode === 'skip' || mode === 'todo');
    const test = progress.declare(file.filepath, titles, isSkipped);
    names.set(task, test);
    if (progress.isOmitted(test)) task.mode = 'skip';
  }
  // Or else its hooks would still run.
  const blocks = new Set(testsIn(file).flatMap(({ around }) => around));
  for (const block of blocks) if (testsIn(block).every(({ task }) => task.mode !== 'run')) block.mode = 'skip';
}

/** vitest's own runner, which also tells what it is doing. */
export function watched(Real: new (config: unknown) => Hooks, chaiOf: () => Promise<Chai>): unknown {
  return class extends Real {
    override onCollectStart(file: FileTask): unknown {
      // The tests' own children are not to load this hook.
      process.env.NODE_OPTIONS = process.env.TILTYARD_NODE_OPTIONS;
      progress.load(file.filepath);
      return super.onCollectStart?.(file);
    }

    override async onCollected(files: FileTask[]): Promise<unknown> {
      files.forEach(declareAll);
      const { Assertion, util } = await chaiOf();
      if (!isWatching)
        watchMatchers(progress, Assertion.prototype, (self) => !util.flag(self, 'negate') && util.flag(self, 'object'));
      isWatching = true;
      return super.onCollected?.(files);
    }

    override onBeforeRunTask(task: VitestTask): unknown {
      const test = names.get(task);
      if (test && task.mode === 'run') progress.start(test, task.timeout);
      return super.onBeforeRunTask?.(task);
    }

    override onAfterRunFiles(files: FileTask[]): unknown {
      progress.codeCache.save();
      return super.onAfterRunFiles?.(files);
    }

    override onAfterRunTask(task: VitestTask): unknown {
      const test = names.get(task);
      if (test) progress.end(test, task.result?.state === 'pass' ? undefined : (failureIn(task) ?? 'skipped'));
      return super.onAfterRunTask?.(task);
    }
  };
}
