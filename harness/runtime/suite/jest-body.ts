// Runs the body of a test or a hook by jest's rules, which differ from the runner's.
import { SKIPPED } from './failure.ts';

export type Body = (this: object, done?: (error?: unknown) => void) => unknown;

const [realTimeout, clearRealTimeout, now] = [setTimeout, clearTimeout, performance.now.bind(performance)];
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** How long a file, a block or a test may wait. Each goes by the one around it, until it is told otherwise. */
export class Timeout {
  readonly #outer: Timeout | undefined;
  #ms: number | undefined;

  constructor(outer: Timeout | undefined, ms?: number) {
    this.#outer = outer;
    this.#ms = ms;
  }

  get ms(): number {
    return Math.min(this.#ms ?? this.#outer?.ms ?? 0, LONGEST_TIMER_MS) || LONGEST_TIMER_MS;
  }

  /** Under the name that mocha has for it. */
  readonly timeout = (ms: number): void => {
    this.#ms = ms;
  };
}

function skip(): never {
  throw Object.assign(new Error(SKIPPED.message), { name: 'AssertionError' });
}

/** Old suites pass values from hooks to tests through `this`. */
const shared = { slow() {}, skip, test: { skip } };

export function callBody(body: Body, { timeout }: Timeout, ...args: Parameters<Body>): unknown {
  return body.call(Object.assign(shared, { timeout }), ...args);
}

/** A body that takes a parameter says through it when it is done. One that never yields cannot time out. */
export async function runBody(body: Body, timeout: Timeout, kind: 'Test' | 'Hook'): Promise<void> {
  const start = now();
  let cleanUp = (): void => {};
  await new Promise<unknown>((resolve, reject) => {
    const done = Object.assign((error?: unknown) => (error ? reject(error) : resolve(undefined)), { fail: reject });
    if (body.length === 0) Promise.resolve(callBody(body, timeout)).then(resolve, reject);
    else Promise.resolve(callBody(body, timeout, done)).catch(reject);
    const overdue = new Error(`${kind} timed out in ${timeout.ms}ms.`);
    const timer = realTimeout(reject, Math.max(0, timeout.ms - (now() - start)), overdue);
    // An assertion that fails in a callback skips the call of `done`, and waiting for that would change nothing.
    process.on('uncaughtException', reject).on('unhandledRejection', reject);
    cleanUp = () => {
      clearRealTimeout(timer);
      process.off('uncaughtException', reject).off('unhandledRejection', reject);
    };
  }).finally(() => cleanUp());
}
