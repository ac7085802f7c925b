// Test files that pass LIBRARY under the real jest 29 or vitest 4.

export const LIBRARY = `
export const add = (a, b) => a + b;
export const later = (value, ms) => new Promise((resolve) => setTimeout(resolve, ms, value));
export const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };
export const chatty = () => { console.log('debugging'); setTimeout(() => {}, 10); };
export class Refusal extends Error {
  constructor() { super('no'); Object.setPrototypeOf(this, Refusal.prototype); this.name = this.constructor.name; }
}
export default function twice(n) { return 2 * n; }`;

export const JEST = {
  'jest.config.js': 'module.exports = { clearMocks: true, /* resetMocks: true, setupFiles: [] */ };',
  'helpers.test.js': `const lib = require('./lib');
    jest.retryTimes(1);
    let tries = 0;
    it('is tried again', () => expect(++tries).toBe(2));
    it('is slow, and never waits', () => lib.busy(60), 20);
    it('chains', () => { jest.useFakeTimers('modern').setSystemTime(5); expect(Date.now()).toBe(5); jest.useRealTimers(); });
    it('knows the real time', () => { jest.useFakeTimers({ now: 5 }); expect(jest.getRealSystemTime()).toBeGreaterThan(5); jest.useRealTimers(); });
    it('counts only timers', () => { jest.useFakeTimers(); lib.chatty(); expect(jest.getTimerCount()).toBe(1); jest.useRealTimers(); });
    it('spies on an export', () => { const spy = jest.spyOn(lib, 'add'); lib.add(1, 1); expect(spy).toBeCalled(); spy.mockRestore(); });
    it('has the actual module', () => expect(jest.requireActual('./lib').add(1, 1)).toBe(2));
    it('reads the source', () => expect(require('fs').readFileSync(require.resolve('./lib'), 'utf8')).toContain('busy'));
    it('keeps the name of a class', () => expect(new lib.Refusal().name).toBe('Refusal'));
    it('has its name', () => expect(expect.getState().currentTestName).toBe('has its name'));
    it('tests for a page', () => { if (typeof window !== 'undefined') window.alert(); });
    it('brings its own page', () => { Object.defineProperty(global, 'document', { value: 1 }); expect(document).toBe(1); });
    const shared = jest.fn(() => 1);
    it.each([1, 2])('starts with cleared mocks', () => { expect(shared()).toBe(1); expect(shared).toBeCalledTimes(1); });`,
  'timers.test.ts': `import expect from 'expect'; import { later } from './lib';
    jest.useFakeTimers();
    it('has no timer of the runner', async () => { const value = later(1, 1e6); jest.runAllTimers(); expect(await value).toBe(1); });`,
};

export const VITEST = {
  'helpers.test.mts': `import { assertType, expect, expectTypeOf, it, vi } from 'vitest';
    import twice, { add, later } from './lib.js';
    it('has a default export', () => expect(twice(2)).toBe(4));
    it('gets expect', ({ expect }) => expect(add(1, 1)).toBe(2));
    it('types', () => { expectTypeOf(add).parameter(0).not.toEqualTypeOf<string>(); assertType<number>(1); });
    it('environment', () => { vi.stubEnv('A', '1'); expect(process.env.A).toBe('1'); vi.unstubAllEnvs(); expect(process.env.A).toBe(undefined); });
    it('waits', async () => {
      let n = 0;
      await vi.waitFor(() => expect(++n).toBe(2), { interval: 1 });
      expect(await vi.waitUntil(() => ++n === 4, { interval: 1 })).toBe(true);
      await expect.poll(() => ++n, { interval: 1 }).not.toBeLessThan(6);
      await expect(vi.waitFor(() => expect(n).toBe(0), 1)).rejects.toThrow();
    });
    it('stops the date alone', async () => { vi.setSystemTime('2020-01-01'); await later(1, 5); expect(new Date().getUTCFullYear()).toBe(2020); vi.useRealTimers(); });
    it('fakes what it is told to', async () => { vi.useFakeTimers({ toFake: ['Date'] }); await later(1, 5); vi.useRealTimers(); });
    it('has the actual module', async () => expect((await vi.importActual<any>('./lib')).add).toBe(add));`,
  'timers.test.ts': `import { expect, it, vi } from 'vitest'; import { later } from './lib';
    vi.useFakeTimers();
    it('has no timer of the runner', async () => { const value = later(1, 1e6); vi.runAllTimers(); expect(await value).toBe(1); });`,
};
