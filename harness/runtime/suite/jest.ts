import * as runner from '@vitest/runner';
import { expect } from 'expect';
import { bind as bindEach } from 'jest-each';
import { ModuleMocker } from 'jest-mock';
import type { Framework, Host } from './framework.ts';
import { sharedHelpers } from './helpers.ts';

type Body = (this: object, done?: (error?: unknown) => void) => unknown;
type Declare = (title: string, body?: Body, timeout?: number) => void;

/** Old suites pass values from hooks to tests through `this`. */
const sharedThis = {};

/** A body that takes a parameter says through it when it is done. */
function awaiting(body: Body): () => Promise<void> {
  return async () => {
    if (body.length === 0) return void (await body.call(sharedThis));
    await new Promise<void>((resolve, reject) => {
      const done = Object.assign((error?: unknown) => (error ? reject(error) : resolve()), { fail: reject });
      Promise.resolve(body.call(sharedThis, done)).catch(reject);
    });
  };
}

/** jest runs a `describe` body at once, and the runner only later. So what a body declares is kept until then. */
function declarations({ failBlock }: Host): Record<string, unknown> {
  let waiting: (() => void)[] | undefined;
  const declare = (step: () => void): void => void (waiting ? waiting.push(step) : step());
  const withEach = (plain: Declare, takesDone: boolean): Declare =>
    Object.assign(plain, { each: bindEach(plain as Parameters<typeof bindEach>[0], takesDone) });
  const block = (options: runner.SuiteOptions): Declare =>
    withEach((title, body) => {
      const [outer, steps] = [waiting, [] as (() => void)[]];
      waiting = steps;
      try {
        body?.call(sharedThis);
      } catch (error) {
        steps.push(() => failBlock(error));
      }
      waiting = outer;
      declare(() => runner.describe(title, options, () => steps.forEach((step) => void step())));
    }, false);
  const single = (options: runner.TestOptions): Declare =>
    withEach((title, body, timeout) => {
      declare(() => runner.test(title, { ...options, ...(timeout && { timeout }) }, body && awaiting(body)));
    }, true);
  const mayFail = (options: runner.TestOptions): Declare =>
    Object.assign(single(options), { failing: single({ ...options, fails: true }) });
  const modes = (make: (options: object) => Declare): Declare & Record<'skip' | 'only', Declare> =>
    Object.assign(make({}), { skip: make({ skip: true }), only: make({ only: true }) });
  const hook =
    (register: (body: () => unknown, timeout?: number) => void) =>
    (body: Body, timeout?: number): void =>
      declare(() => register(awaiting(body), timeout));

  const describe = modes(block);
  const test = Object.assign(modes(mayFail), { todo: single({ todo: true }), concurrent: modes(mayFail) });
  return {
    ...{ describe, xdescribe: describe.skip, fdescribe: describe.only },
    ...{ test, it: test, xtest: test.skip, xit: test.skip, fit: test.only },
    ...{ beforeAll: hook(runner.beforeAll), beforeEach: hook(runner.beforeEach) },
    ...{ afterAll: hook(runner.afterAll), afterEach: hook(runner.afterEach) },
  };
}

/** jest 30 dropped these names, which suites written for earlier versions use. */
const ALIASES = Object.entries({
  toThrowError: 'toThrow',
  toBeCalled: 'toHaveBeenCalled',
  toBeCalledTimes: 'toHaveBeenCalledTimes',
  toBeCalledWith: 'toHaveBeenCalledWith',
  lastCalledWith: 'toHaveBeenLastCalledWith',
  nthCalledWith: 'toHaveBeenNthCalledWith',
  toReturn: 'toHaveReturned',
  toReturnTimes: 'toHaveReturnedTimes',
  toReturnWith: 'toHaveReturnedWith',
  lastReturnedWith: 'toHaveLastReturnedWith',
  nthReturnedWith: 'toHaveNthReturnedWith',
});

const expectWithAliases = new Proxy(expect, {
  apply(_, __, args) {
    const expectation: ReturnType<typeof expect> = Reflect.apply(expect, undefined, args);
    for (const side of [expectation, expectation.resolves, expectation.rejects].flatMap((each) => [each, each.not]))
      for (const [alias, name] of ALIASES)
        Reflect.set(side, alias, Reflect.get(side, alias) ?? Reflect.get(side, name));
    return expectation;
  },
});

export function jestFramework(host: Host): Framework {
  const mocker = new ModuleMocker(global);
  const spies = [
    'fn',
    'spyOn',
    'replaceProperty',
    'isMockFunction',
    'clearAllMocks',
    'resetAllMocks',
    'restoreAllMocks',
  ] as const;
  const jest = {
    ...sharedHelpers(host),
    ...Object.fromEntries(spies.map((name) => [name, mocker[name].bind(mocker)])),
    setTimeout: (ms: number) => Object.assign(host.config, { testTimeout: ms, hookTimeout: ms }),
    isolateModules(body: () => void): void {
      host.resetModules();
      body();
    },
  };
  host.config.sequence.hooks = 'list';
  return {
    api: { ...declarations(host), expect: expectWithAliases, jest },
    env: { JEST_WORKER_ID: '1' },
    beforeTest: () => void expect.extractExpectedAssertionsErrors(),
    afterTest() {
      const [first] = expect.extractExpectedAssertionsErrors();
      if (first) throw Object.assign(first.error, { name: 'AssertionError' });
    },
  };
}
