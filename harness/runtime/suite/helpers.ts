// What the `jest` and `vi` objects have in common.
import type { ModernFakeTimers } from '@jest/fake-timers';
import type { Host } from './framework.ts';

const TIMER_HELPERS = [
  ...['useFakeTimers', 'useRealTimers', 'clearAllTimers', 'getTimerCount', 'setSystemTime', 'getRealSystemTime'],
  ...['runAllTicks', 'now'],
  ...['runAllTimers', 'runOnlyPendingTimers', 'advanceTimersByTime', 'advanceTimersToNextTimer'].flatMap((name) => [
    name,
    `${name}Async`,
  ]),
] as (keyof ModernFakeTimers)[];

export type Helpers = Record<string, (...args: never[]) => unknown>;

export function sharedHelpers({ resetModules }: Host): Helpers {
  let timers: ModernFakeTimers | undefined;
  const timerHelpers = TIMER_HELPERS.map((name) => [
    name,
    (...args: unknown[]): unknown => {
      // Few files need it, and it takes time to load.
      timers ??= new (require('@jest/fake-timers').ModernFakeTimers)({
        global,
        config: { testMatch: [], rootDir: '' },
      });
      return Reflect.apply((timers as ModernFakeTimers)[name], timers, args);
    },
  ]);
  return { ...Object.fromEntries(timerHelpers), resetModules, mocked: (value: never) => value };
}
