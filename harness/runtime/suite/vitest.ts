import * as matchers from '@vitest/expect';
import * as runner from '@vitest/runner';
import * as chai from 'chai';
import type { Framework, Host } from './framework.ts';
import { INERT } from './inert.ts';
import { makeVi, type Patience, waitFor } from './vi.ts';

type Callable = (...args: unknown[]) => unknown;
/** What the plugins add for a runner, and leave out of their types. */
type Assertion = Record<'withTest' | 'withContext', (value: unknown) => Assertion>;
type Counting = Pick<Framework, 'beforeTest' | 'afterTest'>;

/** `describe` with all its variants, each of which hands on its body through `guard`. */
function guarding(declare: Callable, guard: (body: Callable) => Callable, owner?: unknown): Callable {
  const passOn = (value: unknown, from?: unknown): unknown =>
    typeof value === 'function' ? guarding(value as Callable, guard, from) : value;
  return new Proxy(declare, {
    get: (target, key) =>
      key in Function.prototype ? Reflect.get(target, key) : passOn(Reflect.get(target, key), target),
    apply(target, _, [first, ...rest]) {
      // A table of `each` may hold functions too.
      const isBody = (value: unknown): value is Callable => typeof value === 'function' && !Array.isArray(first);
      return passOn(target.call(owner, first, ...rest.map((value) => (isBody(value) ? guard(value) : value))));
    },
  });
}

/** Notes the words that follow `expect.poll(...)`, such as `not.toBe`, and says them until they hold. */
function polling(assertion: () => Promise<object>, patience: Patience | undefined, words: string[] = []): unknown {
  return new Proxy(() => {}, {
    get: (_, word: string) => polling(assertion, patience, [...words, word]),
    apply: (_, __, args) =>
      waitFor(async () => {
        const owner = words.slice(0, -1).reduce((chain, word) => Reflect.get(chain, word), await assertion());
        Reflect.apply(Reflect.get(owner, words.at(-1) as string), owner, args);
      }, patience),
  });
}

/** vitest publishes its matchers as plugins for chai, and leaves the `expect` that ties them together to a runner. */
function countingExpect(): Counting & Pick<Framework['api'], 'expect'> {
  for (const plugin of [
    matchers.JestExtend,
    matchers.JestChaiExpect,
    matchers.ChaiStyleAssertions,
    matchers.JestAsymmetricMatchers,
  ])
    chai.use(plugin);
  const tally = { made: 0, promised: undefined as number | 'some' | undefined };
  const expect = (value: unknown, message?: string): Assertion => {
    tally.made++;
    return (chai.expect(value, message) as unknown as Assertion).withTest(runner.getCurrentTest());
  };
  const extend = (added: object): void =>
    Reflect.apply(Reflect.get(chai.expect, 'extend'), chai.expect, [expect, added]);
  Object.assign(expect, chai.expect, Reflect.get(globalThis, matchers.ASYMMETRIC_MATCHERS_OBJECT), {
    extend,
    addEqualityTesters: matchers.addCustomEqualityTesters,
    soft: (value: unknown, message?: string) => expect(value, message).withContext({ soft: true }),
    poll(read: () => unknown, patience?: Patience) {
      tally.made++;
      return polling(async () => chai.expect(await read()), patience);
    },
    assert: chai.assert,
    getState: () => matchers.getState(expect as unknown as matchers.ExpectStatic),
    unreachable: (message = 'This was not to be reached.') => chai.assert.fail(message),
    assertions: (promised: number) => void Object.assign(tally, { promised }),
    hasAssertions: () => void Object.assign(tally, { promised: 'some' }),
  });
  Reflect.set(globalThis, matchers.GLOBAL_EXPECT, expect);
  matchers.setState({}, expect as unknown as matchers.ExpectStatic);
  extend(matchers.customMatchers);
  return {
    expect,
    beforeTest(currentTestName) {
      Object.assign(tally, { made: 0, promised: undefined });
      matchers.setState({ currentTestName }, expect as unknown as matchers.ExpectStatic);
    },
    afterTest() {
      const { made, promised = made } = tally;
      chai.assert(
        promised === 'some' ? made > 0 : made === promised,
        `expected ${promised} assertions, and ${made} were made`,
      );
    },
  };
}

export function vitestFramework(host: Host): Framework {
  const { expect, ...counting } = countingExpect();
  const { vi, beforeTest } = makeVi(host);
  const guard =
    (body: Callable): Callable =>
    (...args) =>
      (async () => body(...args))().catch(host.failBlock);
  const describe = guarding(runner.describe as Callable, guard);
  const { test, it, beforeAll, beforeEach, afterAll, afterEach, aroundAll, aroundEach, onTestFailed, onTestFinished } =
    runner;
  return {
    api: {
      ...{ describe, suite: describe, test, it, expect, vi, vitest: vi },
      ...{ chai, assert: chai.assert, should: chai.should },
      // Types are gone when a test runs, so whatever is claimed of them holds, as under `vitest run`.
      ...{ expectTypeOf: INERT, assertType: INERT },
      ...{ beforeAll, beforeEach, afterAll, afterEach, aroundAll, aroundEach, onTestFailed, onTestFinished },
    },
    env: { VITEST: 'true', MODE: 'test' },
    beforeTest(name) {
      counting.beforeTest(name);
      beforeTest();
    },
    afterTest: counting.afterTest,
  };
}
