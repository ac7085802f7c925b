// Node loads this before each test file. node:test does not export its class of tests, but each one is an async resource.
import { createHook } from 'node:async_hooks';
import { writeSync } from 'node:fs';
import { failureOf } from './failure.ts';
import { Progress } from './progress.ts';
import { NodeWatch, UNPARSED } from './watch-node.ts';

function watchFile(path: string): void {
  const { stdout } = process;
  const unwatched = stdout.write;
  const progress = new Progress(true);
  const watched = stdout.write;
  // The bytes are node:test's own messages to its parent.
  stdout.write = (...args: unknown[]) => Reflect.apply(typeof args[0] === 'string' ? watched : unwatched, stdout, args);
  // A process that a test forks gets this hook too.
  delete process.env.TILTYARD_PLAN;
  const watch = new NodeWatch(progress, path);
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== 'Test' || !('createSubtest' in resource)) return;
      hook.disable();
      watch.attach(Object.getPrototypeOf(resource));
    },
  }).enable();
  let [thrown, isOver]: [unknown, boolean] = [undefined, false];
  process.on('uncaughtExceptionMonitor', (error) => {
    thrown ??= error;
  });
  process.on('beforeExit', () => {
    isOver = true;
  });
  process.on('exit', (code) => {
    const next = watch.waiting();
    if (!watch.hasBegun && thrown instanceof SyntaxError) writeSync(2, `\n${UNPARSED}\n`);
    else if (!watch.hasBegun && (thrown !== undefined || !isOver))
      progress.broken(path, failureOf(thrown ?? `The process ended with exit code ${code} before the first test.`));
    // A hook has ended it, which costs the test that was to come.
    else if (next) progress.start(next);
  });
  progress.load(path);
}

if (process.env.NODE_TEST_CONTEXT && process.env.TILTYARD_PLAN) watchFile(process.argv[1] as string);
