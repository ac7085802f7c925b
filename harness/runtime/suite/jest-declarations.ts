// `describe`, `test` and the hooks as jest has them, with mocha's names too, on top of vitest's runner.
import * as runner from '@vitest/runner';
import { bind as bindEach } from 'jest-each';
import type { Host } from './framework.ts';
import { type Body, callBody, runBody, Timeout } from './jest-body.ts';

type Declare = (title: string, body?: Body, timeoutMs?: number) => unknown;
type Step = () => void;

function withEach(plain: Declare, takesDone: boolean): Declare {
  return Object.assign(plain, { each: bindEach(plain as Parameters<typeof bindEach>[0], takesDone) });
}

function withModes(make: (options: object) => Declare): Declare & Record<'skip' | 'only', Declare> {
  return Object.assign(make({}), { skip: make({ skip: true }), only: make({ only: true }) });
}

export function declarations({ failBlock }: Host, fileTimeout: Timeout): Record<string, unknown> {
  // jest runs a `describe` body at once, and the runner only later. So what a body declares is kept until then.
  let current: { steps?: Step[]; timeout: Timeout } = { timeout: fileTimeout };
  const declare = (step: Step): void => void (current.steps ? current.steps.push(step) : step());

  const block = (options: runner.SuiteOptions): Declare =>
    withEach((title, body) => {
      const [outer, steps, timeout] = [current, [] as Step[], new Timeout(current.timeout)];
      current = { steps, timeout };
      try {
        if (body) callBody(body, timeout);
      } catch (error) {
        steps.push(() => failBlock(error));
      }
      current = outer;
      declare(() => runner.describe(title, options, () => steps.forEach((step) => void step())));
      return timeout;
    }, false);

  const single = (options: runner.TestOptions): Declare =>
    withEach((title, body, timeoutMs) => {
      const timeout = new Timeout(current.timeout, timeoutMs);
      declare(() => runner.test(title, { ...options }, body && (() => runBody(body, timeout, 'Test'))));
      return timeout;
    }, true);

  const hook =
    (register: (body: () => unknown) => void) =>
    (...args: unknown[]): void => {
      // mocha lets a title come first.
      const [body, timeoutMs] = (typeof args[0] === 'string' ? args.slice(1) : args) as [Body, number?];
      const timeout = new Timeout(current.timeout, timeoutMs);
      declare(() => register(() => runBody(body, timeout, 'Hook')));
    };

  const mayFail = (options: runner.TestOptions): Declare =>
    Object.assign(single(options), { failing: single({ ...options, fails: true }) });
  const describe = withModes(block);
  const test = Object.assign(withModes(mayFail), { todo: single({ todo: true }), concurrent: withModes(mayFail) });
  const [beforeAll, afterAll] = [hook(runner.beforeAll), hook(runner.afterAll)];
  return {
    ...{ describe, xdescribe: describe.skip, fdescribe: describe.only },
    ...{ test, it: test, xtest: test.skip, xit: test.skip, fit: test.only },
    ...{ beforeAll, afterAll, beforeEach: hook(runner.beforeEach), afterEach: hook(runner.afterEach) },
    ...{ context: describe, xcontext: describe.skip, specify: test, before: beforeAll, after: afterAll },
  };
}
