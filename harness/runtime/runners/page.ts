// Loads each page's scripts in their order, as a browser would, and follows the jasmine or mocha that they bring.
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { type Context, runInContext } from 'node:vm';
import { failureOf } from './failure.ts';
import type { TestFailure, TestName } from './messages.ts';
import type { Page, PageOrder, PageScript } from './orders.ts';
import { pageFromSettings } from './page-settings.ts';
import { openWindow } from './page-window.ts';
import { Progress } from './progress.ts';
import { JasmineWatch } from './watch-jasmine.ts';
import { type MochaRunner, testsUnder, unskip, watchMocha } from './watch-mocha.ts';

const MOST_WAIT_MS = 5000;
const FRAMEWORK = /\/(jasmine|mocha|chai)(\.min)?\.js$/;

class PageProgress extends Progress {
  /** A browser goes on after a script has failed. The tests then fail for what it did not define, and should say why. */
  mishaps: string[] = [];
  onPageDone = (): void => {};

  override end(test: TestName, failure?: TestFailure | 'skipped'): void {
    const explained = typeof failure === 'object' && {
      ...failure,
      frames: failure.frames?.filter(({ path }) => !FRAMEWORK.test(path)),
      message: [failure.message, ...this.mishaps].join('\n'),
    };
    super.end(test, explained || failure);
  }

  override done(): never {
    return this.onPageDone() as never;
  }

  finish(): never {
    return super.done();
  }
}

const progress = new PageProgress();
const order: PageOrder = JSON.parse(readFileSync(process.argv[2] as string, 'utf8'));

class PageVisit {
  hasStarted = false;
  readonly #window: Context;
  #jasmine: JasmineWatch | undefined;
  #hasMocha = false;
  /** The path of the script that is running, or the page's for one that is inline. */
  #script = '';

  constructor(window: Context) {
    this.#window = window;
  }

  run(script: PageScript, page: Page): void {
    const key = 'path' in script ? script.path : page.key;
    const isTest = order.tests.includes(key);
    this.#script = resolve(progress.root, key);
    if ('path' in script && !existsSync(this.#script)) {
      // The public tests' process has no hidden ones, and their names are not to be shown.
      if (!order.teachers.includes(key)) progress.mishaps.push(`The page could not find ${key}.`);
      return;
    }
    if ('path' in script && !isAbsolute(key)) progress.send({ type: 'load', file: isTest ? key : '' });
    try {
      const code = 'code' in script ? script.code : new TextDecoder().decode(readFileSync(this.#script));
      runInContext(code, this.#window, { filename: this.#script });
    } catch (error) {
      const failure = failureOf(error);
      if (isTest)
        progress.broken(this.#script, { ...failure, message: [failure.message, ...progress.mishaps].join('\n') });
      else {
        const line = failure.frames?.find(({ path }) => path === this.#script)?.line;
        progress.mishaps.push(`Before that, ${key}${line ? `:${line}` : ''} failed as it loaded: ${failure.message}`);
        progress.send({ type: 'stray', what: 'error' });
      }
    }
    this.#attach();
    this.#claim();
  }

  #claim(): void {
    this.#jasmine?.claim(this.#script);
    if (!this.#hasMocha) return;
    for (const test of testsUnder(this.#window.mocha.suite)) test.file ||= this.#script;
    if (progress.runsSkipped) unskip(this.#window);
  }

  #attach(): void {
    const { jasmine, mocha } = this.#window;
    if (jasmine?.getEnv && !this.#jasmine) {
      const [watch, env] = [new JasmineWatch(progress, jasmine), jasmine.getEnv()];
      const { execute } = env;
      this.#jasmine = watch;
      env.execute = (...args: unknown[]) => {
        this.#start();
        watch.follow();
        return execute.apply(env, args);
      };
    }
    if (mocha?.run && !this.#hasMocha) {
      const { run } = mocha;
      this.#hasMocha = true;
      mocha.run = (...args: unknown[]) => {
        this.#start();
        mocha._reporter = class {
          constructor(runner: MochaRunner) {
            watchMocha(progress, runner);
          }
        };
        return run.apply(mocha, args);
      };
    }
  }

  #start(): void {
    this.#claim();
    this.hasStarted = true;
  }
}

async function open(page: Page): Promise<void> {
  const window = openWindow(progress.root, page);
  const visit = new PageVisit(window);
  progress.mishaps = [];
  process.removeAllListeners('unhandledRejection').on('unhandledRejection', (reason, promise) => {
    window.dispatchEvent(Object.assign(new window.Event('unhandledrejection'), { reason, promise }));
  });
  await new Promise<void>((onDone, onIdle) => {
    progress.onPageDone = onDone;
    for (const script of page.scripts) visit.run(script, page);
    const idle = [`${page.key} does not start its tests.`, ...progress.mishaps].join('\n');
    setTimeout(() => visit.hasStarted || onIdle(idle), MOST_WAIT_MS);
  });
  window.close();
}

async function main(): Promise<void> {
  const pages = order.pages.length > 0 ? order.pages : [await pageFromSettings(progress.root, order)];
  for (const page of pages) await open(page);
}

main()
  .catch((error: unknown) => progress.broken(undefined, failureOf(error)))
  .finally(() => progress.finish());
