// vitest's `vi` object, which it does not publish apart from its runner.
import * as spies from '@vitest/spy';
import type { Host } from './framework.ts';
import { helperObject } from './helpers.ts';
import { jestTimers, vitestTimers } from './timers.ts';

export type Patience = number | { timeout?: number; interval?: number };

const [realTimeout, realNow] = [setTimeout, jestTimers.getRealSystemTime];

/** Properties that were replaced, and can be put back. */
class Stubs {
  readonly #owner: object;
  readonly #originals = new Map<string, PropertyDescriptor | undefined>();

  constructor(owner: object) {
    this.#owner = owner;
  }

  set(name: string, value: unknown): void {
    if (!this.#originals.has(name)) this.#originals.set(name, Object.getOwnPropertyDescriptor(this.#owner, name));
    const isUnset = value === undefined && this.#owner === process.env;
    this.#define(name, isUnset ? undefined : { value, writable: true, configurable: true, enumerable: true });
  }

  restore(): void {
    for (const [name, original] of this.#originals) this.#define(name, original);
    this.#originals.clear();
  }

  #define(name: string, descriptor: PropertyDescriptor | undefined): void {
    if (descriptor) Object.defineProperty(this.#owner, name, descriptor);
    else Reflect.deleteProperty(this.#owner, name);
  }
}

/** Tries until the result is good enough, or without `until`, until nothing is thrown. */
async function retry<T>(attempt: () => T, patience: Patience, until?: (result: Awaited<T>) => boolean): Promise<T> {
  const { timeout = 1000, interval = 50 } = typeof patience === 'number' ? { timeout: patience } : patience;
  const deadline = realNow() + timeout;
  for (;;) {
    const isLast = realNow() >= deadline;
    if (vitestTimers.isFakeTimers()) vitestTimers.advanceTimersByTime(interval);
    try {
      const result = await attempt();
      if (!until || until(result)) return result;
    } catch (error) {
      if (until || isLast) throw error;
    }
    if (isLast) throw new Error('Timed out in waitUntil!');
    await new Promise((resolve) => realTimeout(resolve, interval));
  }
}

export const waitFor = <T>(attempt: () => T, patience: Patience = {}): Promise<T> => retry(attempt, patience);

export function makeVi(host: Host): { vi: object; beforeTest(): void } {
  const [globals, environment, firstConfig] = [new Stubs(global), new Stubs(process.env), { ...host.config }];
  const { fn, spyOn, isMockFunction, clearAllMocks, resetAllMocks } = spies;
  const { settings } = host;
  const restoreAllMocks = (): void => {
    if (settings.restoringResets) resetAllMocks();
    spies.restoreAllMocks();
  };
  const vi = helperObject(host, {
    ...vitestTimers,
    ...{ fn, spyOn, isMockFunction, clearAllMocks, resetAllMocks, restoreAllMocks },
    stubGlobal: (name: string, value: unknown) => globals.set(name, value),
    unstubAllGlobals: () => globals.restore(),
    stubEnv: (name: string, value: unknown) => environment.set(name, value === undefined ? value : String(value)),
    unstubAllEnvs: () => environment.restore(),
    waitFor,
    waitUntil: (attempt: () => unknown, patience: Patience = {}) => retry(attempt, patience, Boolean),
    setConfig: (changes: object) => void Object.assign(host.config, changes),
    resetConfig: () => void Object.assign(host.config, firstConfig),
  });
  const beforeTest = (): void => {
    if (settings.restoreMocks) restoreAllMocks();
    if (settings.mockReset) resetAllMocks();
    if (settings.clearMocks) clearAllMocks();
    if (settings.unstubGlobals) globals.restore();
    if (settings.unstubEnvs) environment.restore();
  };
  return { vi, beforeTest };
}
