import { type Calls, readCalls, writeCalls } from '../../authoring/values/calls.ts';
import { kindOf } from '../../authoring/values/write.ts';
import type { Shrinker } from './shrinker.ts';
import { lowerValues, stretchSizes } from './steps.ts';
import { TextShrinker } from './text.ts';

const MOST_DEPTH = 20;

function* withoutStretches<T>(items: T[]): Generator<T[]> {
  for (const size of stretchSizes(items.length))
    for (let start = 0; start < items.length; start += size) yield items.toSpliced(start, size);
}

function* eachSimpler<T>(items: T[], simplify: (item: T) => Iterable<T>): Generator<T[]> {
  for (const [at, item] of items.entries()) for (const other of simplify(item)) yield items.with(at, other);
}

function* simpler(value: unknown, depth = 0): Generator<unknown> {
  if (typeof value === 'string') for (const each of withoutStretches([...value])) yield each.join('');
  if (Array.isArray(value)) yield* withoutStretches(value);
  if (depth > MOST_DEPTH) return;
  const inner = (item: unknown): Iterable<unknown> => simpler(item, depth + 1);
  if (typeof value === 'number' && Number.isFinite(value))
    yield* Number.isSafeInteger(value) ? lowerValues(value) : [Math.trunc(value)];
  else if (typeof value === 'bigint') yield* [0n, value / 2n];
  else if (Array.isArray(value)) yield* eachSimpler(value, inner);
  else if (value instanceof Set) for (const each of withoutStretches([...value])) yield new Set(each);
  else if (value instanceof Map) for (const each of withoutStretches([...value])) yield new Map(each);
  else if (kindOf(value) === 'Object')
    for (const [key, item] of Object.entries(value as object))
      for (const other of inner(item)) yield { ...(value as object), [key]: other };
}

function* simplerInputs({ isClass, steps }: Calls): Generator<string> {
  const [first, ...methods] = steps;
  for (const fewer of withoutStretches(methods)) yield writeCalls({ isClass, steps: [first, ...fewer] });
  for (const [at, { name, args }] of steps.entries())
    for (const others of eachSimpler(args, (value) => simpler(value)))
      yield writeCalls({ isClass, steps: steps.with(at, { name, args: others }) as Calls['steps'] });
}

/** Shrinks an input as the values that it holds, so that whatever is tried is a call of the same kind. */
export function shrinkCalls(shrinker: Shrinker, name: string): Promise<void> {
  return new TextShrinker(shrinker).untilSettled((input) => simplerInputs(readCalls(input, name)));
}
