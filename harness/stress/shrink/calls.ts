import { type Calls, readCalls, writeCalls } from '../../authoring/values/calls.ts';
import { kindOf } from '../../authoring/values/write.ts';
import type { Shrinker } from './shrinker.ts';
import { lowerValues, stretchSizes } from './steps.ts';
import { TextShrinker } from './text.ts';

const MOST_DEPTH = 20;

function* shorter<T>(items: T[], least: number): Generator<T[]> {
  for (const size of stretchSizes(items.length))
    for (let start = 0; start < items.length && items.length - size >= least; start += size)
      yield items.toSpliced(start, size);
}

function* eachSimpler<T>(items: T[], simplify: (item: T) => Iterable<T>): Generator<T[]> {
  for (const [at, item] of items.entries()) for (const other of simplify(item)) yield items.with(at, other);
}

/** With no validator, a list or a text only loses items, and never its last: that keeps most rules that it may obey. */
function* simpler(value: unknown, isValidated: boolean, depth = 0): Generator<unknown> {
  const least = isValidated ? 0 : 1;
  if (typeof value === 'string') for (const each of shorter([...value], least)) yield each.join('');
  if (Array.isArray(value)) yield* shorter(value, least);
  if (!isValidated || depth > MOST_DEPTH) return;
  const inner = (item: unknown): Iterable<unknown> => simpler(item, true, depth + 1);
  if (typeof value === 'number' && Number.isFinite(value))
    yield* Number.isSafeInteger(value) ? lowerValues(value) : [Math.trunc(value)];
  else if (typeof value === 'bigint') yield* [0n, value / 2n];
  else if (Array.isArray(value)) yield* eachSimpler(value, inner);
  else if (value instanceof Set) for (const each of shorter([...value], 0)) yield new Set(each);
  else if (value instanceof Map) for (const each of shorter([...value], 0)) yield new Map(each);
  else if (kindOf(value) === 'Object')
    for (const [key, item] of Object.entries(value as object))
      for (const other of inner(item)) yield { ...(value as object), [key]: other };
}

function* simplerInputs({ isClass, steps }: Calls, isValidated: boolean): Generator<string> {
  const [first, ...methods] = steps;
  for (const fewer of shorter(methods, 0)) yield writeCalls({ isClass, steps: [first, ...fewer] });
  for (const [at, { name, args }] of steps.entries())
    for (const others of eachSimpler(args, (value) => simpler(value, isValidated)))
      yield writeCalls({ isClass, steps: steps.with(at, { name, args: others }) as Calls['steps'] });
}

/** Shrinks an input as the values that it holds, so that whatever is tried is a call of the same kind. */
export async function shrinkCalls(shrinker: Shrinker, name: string): Promise<void> {
  const isValidated = shrinker.worker.crossCheck.compiled.programs.validator !== undefined;
  // Candidates are edits of one input, so they are of no use once another has been adopted.
  function* untilAdopted(from: string): Generator<string> {
    for (const input of simplerInputs(readCalls(from, name), isValidated)) {
      if (shrinker.best !== from) return;
      yield input;
    }
  }
  for (let before: string | undefined; before !== shrinker.best; ) {
    before = shrinker.best;
    await new TextShrinker(shrinker).try(untilAdopted(before));
  }
}
