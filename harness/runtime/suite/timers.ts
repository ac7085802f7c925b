// Fake timers. jest's serve both frameworks, since vitest's are the same library under other option names.
import type { ModernFakeTimers } from '@jest/fake-timers';

type Options = NonNullable<Parameters<ModernFakeTimers['useFakeTimers']>[0]>;
type Fakeable = NonNullable<Options['doNotFake']>[number];

interface VitestOptions {
  now?: number | Date;
  toFake?: Fakeable[];
  loopLimit?: number;
  shouldAdvanceTime?: boolean;
  advanceTimeDelta?: number;
}

const RUNNERS = ['runAllTimers', 'runOnlyPendingTimers', 'advanceTimersByTime', 'advanceTimersToNextTimer'] as const;
const PASSED_ON = [
  ...RUNNERS,
  ...RUNNERS.map((name) => `${name}Async` as const),
  ...(['clearAllTimers', 'getTimerCount', 'runAllTicks', 'advanceTimersToNextFrame', 'now'] as const),
];
const TICKS: Fakeable[] = ['nextTick', 'queueMicrotask'];
const FAKEABLE = [
  ...TICKS,
  ...['Date', 'Intl', 'Temporal', 'hrtime', 'performance'],
  ...['setImmediate', 'clearImmediate', 'setInterval', 'clearInterval', 'setTimeout', 'clearTimeout'],
] as Fakeable[];
const realNow = Date.now;

let loaded: ModernFakeTimers | undefined;

/** Few files need them, and they take time to load. */
function timers(): ModernFakeTimers {
  loaded ??= new (require('@jest/fake-timers').ModernFakeTimers)({ global, config: { testMatch: [], rootDir: '' } });
  return loaded as ModernFakeTimers;
}

const allBut = (faked: Fakeable[]): Fakeable[] => FAKEABLE.filter((name) => !faked.includes(name));

export const jestTimers = {
  ...(Object.fromEntries(
    PASSED_ON.map((name) => [name, (...args: unknown[]) => Reflect.apply(timers()[name], timers(), args)]),
  ) as Pick<ModernFakeTimers, (typeof PASSED_ON)[number]>),
  // Before jest 28, the argument was a word.
  useFakeTimers: (options?: Options | string) => timers().useFakeTimers(typeof options === 'object' ? options : {}),
  useRealTimers: () => loaded?.useRealTimers(),
  setSystemTime: (time: number | Date) => timers().setSystemTime(time),
  getRealSystemTime: realNow,
};

let faked: 'nothing' | 'date' | 'timers' = 'nothing';

export const vitestTimers = {
  ...jestTimers,
  useFakeTimers({ now, toFake, loopLimit, shouldAdvanceTime, advanceTimeDelta = 20 }: VitestOptions = {}): void {
    timers().useFakeTimers({
      now: now ?? Date.now(),
      doNotFake: toFake ? allBut(toFake) : TICKS,
      timerLimit: loopLimit,
      advanceTimers: shouldAdvanceTime && advanceTimeDelta,
    });
    faked = 'timers';
  },
  useRealTimers(): void {
    loaded?.useRealTimers();
    faked = 'nothing';
  },
  /** Without fake timers, it stops the date alone. */
  setSystemTime(time: number | string | Date): void {
    if (faked === 'nothing') {
      timers().useFakeTimers({ doNotFake: allBut(['Date']) });
      faked = 'date';
    }
    timers().setSystemTime(new Date(time));
  },
  isFakeTimers: (): boolean => faked === 'timers',
  getMockedSystemTime: (): Date | null => (faked === 'nothing' ? null : new Date(timers().now())),
};
