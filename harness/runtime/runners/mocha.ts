// mocha loads this through --require, before any of the course's files.
import { failureOf } from './failure.ts';
import { requireAs } from './installed.ts';
import { Progress } from './progress.ts';
import { type MochaRunner, type MochaSuite, unskip, watchMocha } from './watch-mocha.ts';

interface Mocha {
  files: string[];
  suite: MochaSuite & { on(event: string, listener: typeof unskip): unknown };
  _reporter: unknown;
  loadFiles(): void;
  loadFilesAsync?(options: unknown): Promise<void>;
  run(done: unknown): unknown;
}

const progress = new Progress();
// From version 12, mocha is an ES module.
const exported = requireAs()('.');
const { prototype } = (exported.default ?? exported) as { prototype: Mocha };
const { loadFiles, loadFilesAsync, run } = prototype;

/** Yields once for each file, having made it the only one. By itself, mocha would give up at the first that fails. */
function* eachFile(mocha: Mocha): Generator<(error: unknown) => void> {
  const { files, suite } = mocha;
  if (progress.runsSkipped) suite.on('pre-require', unskip);
  for (const file of files) {
    const [suites, tests] = [suite.suites.length, suite.tests.length];
    mocha.files = [file];
    progress.load(file);
    yield (error) => {
      suite.suites.length = suites;
      suite.tests.length = tests;
      progress.broken(file, failureOf(error));
      // A describe that threw is still open, and would take in the next file's tests. A new interface starts afresh.
      reopen(mocha);
    };
  }
  mocha.files = files;
}

function reopen(mocha: Mocha): void {
  const { ui, options } = mocha as unknown as { ui(name: unknown): void; options: { ui?: unknown } };
  ui.call(mocha, options.ui);
  if (progress.runsSkipped) mocha.suite.on('pre-require', unskip);
}

prototype.loadFiles = function (this: Mocha): void {
  for (const onError of eachFile(this)) {
    try {
      loadFiles.call(this);
    } catch (error) {
      onError(error);
    }
  }
};

if (loadFilesAsync)
  prototype.loadFilesAsync = async function (this: Mocha, options: unknown): Promise<void> {
    for (const onError of eachFile(this)) await loadFilesAsync.call(this, options).catch(onError);
  };

prototype.run = function (this: Mocha, done: unknown): unknown {
  this._reporter = class {
    constructor(runner: MochaRunner) {
      watchMocha(progress, runner);
    }
  };
  return run.call(this, done);
};
