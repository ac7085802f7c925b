// What the `jest` and `vi` objects have in common.
import type { Host } from './framework.ts';

/** A helper with no result gives the object back, for calls such as `jest.useFakeTimers().setSystemTime(0)`. */
export function helperObject<Own extends object>({ resetModules }: Host, own: Own): Own {
  const helpers: Record<string, unknown> = {};
  for (const [name, helper] of Object.entries({ resetModules, ...own }))
    helpers[name] = (...args: unknown[]): unknown => {
      const result: unknown = Reflect.apply(helper, undefined, args);
      return result === undefined ? helpers : result;
    };
  return Object.assign(helpers, { mocked: (value: unknown) => value, unmock: () => helpers }) as Own;
}
