// jest, vitest and jasmine let a value with an `asymmetricMatch` method decide its own comparisons.
import type { Progress } from './progress.ts';

const MOST_LOOKED_AT = 20_000;
/** The matchers that compare deeply. They have just read all that is read here. */
const DEEP_MATCHER = /^to.*(Equal|Object|Property|With)$|^(last|nth)\w+With$/;

function partsOf(value: object): unknown[] {
  const { mock, nodeType } = value as { mock?: { calls?: unknown; results?: unknown }; nodeType?: unknown };
  if (typeof value === 'function') return mock ? [mock.calls, mock.results] : [];
  if (typeof nodeType === 'number' || ArrayBuffer.isView(value)) return [];
  const tag = Object.prototype.toString.call(value);
  return tag === '[object Map]' || tag === '[object Set]' ? [...(value as Set<unknown>)] : Object.values(value);
}

const isObject = (value: unknown): value is object => Object(value) === value;

/** Whether the value, or a part of it, is a matcher. Only what a test expects may be one, never what it was given. */
export function holdsMatcher(actual: unknown): boolean {
  const seen = new Set([actual].filter(isObject));
  for (const value of seen) {
    try {
      if (typeof Reflect.get(value, 'asymmetricMatch') === 'function' && 'asymmetricMatch' in value) return true;
      if (seen.size < MOST_LOOKED_AT) for (const part of partsOf(value)) if (isObject(part)) seen.add(part);
    } catch {
      // A getter that throws claims nothing.
    }
  }
  return false;
}

type Matcher = (this: unknown, ...args: unknown[]) => unknown;

/** `passedFor` gives the value that a call of one of these matchers has passed, if it has. */
export function watchMatchers(
  progress: Progress,
  matchers: object,
  passedFor: (self: unknown, args: unknown[], result: unknown) => unknown,
): void {
  for (const name of Object.getOwnPropertyNames(matchers).filter((each) => DEEP_MATCHER.test(each))) {
    const watched = new Proxy(Reflect.get(matchers, name) as Matcher, {
      apply(matcher, self, args) {
        const result = Reflect.apply(matcher, self, args);
        if (holdsMatcher(passedFor(self, args, result))) progress.suspect();
        return result;
      },
    });
    Reflect.set(matchers, name, watched);
  }
}
