import { expect } from 'expect';
import { ModuleMocker } from 'jest-mock';
import type { Framework, Host } from './framework.ts';
import { helperObject } from './helpers.ts';
import { Timeout } from './jest-body.ts';
import { declarations } from './jest-declarations.ts';
import { jestTimers } from './timers.ts';

const SPIES = [
  'fn',
  'spyOn',
  'replaceProperty',
  'isMockFunction',
  'clearAllMocks',
  'resetAllMocks',
  'restoreAllMocks',
] as const;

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
  const { config, settings, resetModules } = host;
  const mocker = new ModuleMocker(global);
  const timeout = new Timeout(undefined, config.testTimeout);
  // The runner's own timeouts would also fail a slow test that never waits.
  Object.assign(config, { testTimeout: 0, hookTimeout: 0 });
  config.sequence.hooks = 'list';
  const isolateModules = (body: () => unknown): unknown => {
    resetModules();
    return body();
  };
  const jest = helperObject(host, {
    ...jestTimers,
    ...Object.fromEntries(SPIES.map((name) => [name, mocker[name].bind(mocker)])),
    ...{ isolateModules, isolateModulesAsync: isolateModules },
    setTimeout: timeout.timeout,
    retryTimes: (retry: number) => void Object.assign(config, { retry }),
  });
  return {
    api: {
      ...declarations(host, timeout),
      expect: settings.usesChai ? require('chai').expect : expectWithAliases,
      jest,
    },
    env: { JEST_WORKER_ID: '1' },
    beforeTest(currentTestName) {
      expect.extractExpectedAssertionsErrors();
      expect.setState({ currentTestName });
      if (settings.clearMocks) mocker.clearAllMocks();
      if (settings.resetMocks) mocker.resetAllMocks();
      if (settings.restoreMocks) mocker.restoreAllMocks();
    },
    afterTest() {
      const [first] = expect.extractExpectedAssertionsErrors();
      if (first) throw Object.assign(first.error, { name: 'AssertionError' });
    },
  };
}
