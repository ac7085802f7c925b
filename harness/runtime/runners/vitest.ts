// Starts vitest as its own command does. Its command line has no way to name a runner.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { failureOf } from './failure.ts';
import { namer, Progress } from './progress.ts';
import { type FileTask, failureIn, testsIn } from './vitest-tasks.ts';

const progress = new Progress(true);

function report(file: FileTask): void {
  const [tests, name, failure] = [testsIn(file), namer(), failureIn(file)];
  if (tests.length === 0 && failure) progress.broken(file.filepath, failure);
  for (const { task, titles, around } of tests) {
    const test = name(progress.fileOf(file.filepath), titles);
    const state = task.result?.state;
    // The tests of a block whose beforeAll threw count as skipped.
    const ofBlock = around.find(({ result }) => result?.errors?.length);
    if (state === 'pass' || state === 'fail') progress.end(test, failureIn(task));
    else if (ofBlock) progress.end(test, failureIn(ofBlock));
    else if (state === 'skip' || task.mode === 'skip') progress.end(test, 'skipped');
    if (state === 'pass' && ofBlock) progress.send({ type: 'stray', what: 'error' });
  }
}

function finish(files: FileTask[] = [], errors: unknown[] = []): void {
  files.forEach(report);
  if (errors.length > 0) progress.send({ type: 'stray', what: 'error' });
  progress.done();
}

const REPORTER = {
  onFinished: finish,
  onTestRunEnd: (modules: { task: FileTask }[], errors: unknown[]) =>
    finish(
      modules.map(({ task }) => task),
      errors,
    ),
};

async function main([runner, ...args]: string[]): Promise<void> {
  const manifest = process.env.TILTYARD_RUNNER as string;
  const { version, exports } = JSON.parse(readFileSync(manifest, 'utf8'));
  const entry = exports['./node'].import ?? exports['./node'].default;
  const { parseCLI, startVitest } = await import(pathToFileURL(join(dirname(manifest), entry.default ?? entry)).href);
  const filter = args.filter((word) => !word.startsWith('-') && !['run', 'watch', 'dev'].includes(word));
  const given = parseCLI?.(['vitest', ...args]) ?? { filter, options: {} };
  const oneAtATime = version.startsWith('0.')
    ? { minThreads: 1, maxThreads: 1 }
    : { fileParallelism: false, minWorkers: 1, maxWorkers: 1 };
  // A snapshot that is written now would pass whatever it holds.
  process.env.UPDATE_SNAPSHOT = 'none';
  // A worker loads its DOM before its runner, too late for the code cache.
  const preload = `--require ${JSON.stringify(join(__dirname, 'vitest-worker.cjs'))}`;
  process.env.TILTYARD_NODE_OPTIONS = process.env.NODE_OPTIONS ?? '';
  process.env.NODE_OPTIONS = `${process.env.TILTYARD_NODE_OPTIONS} ${preload}`;
  await startVitest('test', given.filter, {
    ...given.options,
    ...oneAtATime,
    runner,
    reporters: [REPORTER],
    run: true,
    watch: false,
    ui: false,
    update: undefined,
    bail: 0,
    cache: false,
    coverage: { enabled: false },
    passWithNoTests: true,
    disableConsoleIntercept: true,
  });
}

main(process.argv.slice(2)).catch((error: unknown) => {
  progress.broken(undefined, failureOf(error));
  progress.done();
});
