// Makes a case's calls, and writes down what each gave.
import type { Calls, Step } from '../../authoring/values/calls.ts';
import { Thrown } from '../../authoring/values/read.ts';
import { kindOf, writeValue } from '../../authoring/values/write.ts';
import { giveUp, lacksRoomOrModule } from './give-up.ts';

type Callable = (...args: unknown[]) => unknown;
type Instance = Record<string, unknown>;

/** Present where the results are to be answers. */
export interface ReferenceCode {
  code: string;
}

const MOST_NAMED = 20;
const ENGINE_ERRORS = ['TypeError', 'RangeError', 'SyntaxError', 'URIError'];

/** Throws again what no case can have asked for. */
function thrownFrom(error: unknown, reference: ReferenceCode | undefined): Thrown {
  const isError = kindOf(error) === 'Error';
  const { name, message, stack } = (isError ? error : {}) as Partial<Error>;
  if (name === 'ReferenceError' || lacksRoomOrModule(error)) throw error;
  // A reference's bug must not become an answer, and its wording is not for solutions to guess.
  if (reference && name && ENGINE_ERRORS.includes(name) && !reference.code.includes(name)) throw error;
  if (reference) return new Thrown();
  if (!isError) return new Thrown(undefined, typeof error === 'string' ? error : writeValue(error, { most: 200 }));
  // The compiler puts an underscore before the name of a class that refers to itself.
  const kind = name === 'Error' ? (error as Error).constructor.name.replace(/^_/, '') : String(name);
  const trace = String(stack)
    .match(/program\.cjs:\d+:\d+/g)
    ?.join(' ');
  return new Thrown(/^[\p{L}_$][\p{L}\d_$]*$/u.test(kind) ? kind : 'Error', String(message), trace);
}

function methodNames(object: object | null): string[] {
  if (!object || !Object.getPrototypeOf(object)) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([name, { value, get }]) => name !== 'constructor' && (get || typeof value === 'function'))
    .map(([name]) => name);
  return [...own, ...methodNames(Object.getPrototypeOf(object))];
}

/** A getter or a field does for a method with no arguments. */
function callMethod(object: Instance, { name, args }: Step, className: string): unknown {
  const member = object[name];
  if (typeof member === 'function') return member.apply(object, args);
  if (name in object && args.length === 0) return member;
  const names = methodNames(object).slice(0, MOST_NAMED).join(', ') || 'none';
  giveUp({ message: `${className} has no method ${name}. Those that it has: ${names}.` });
}

export async function play(target: Callable, { isClass, steps }: Calls, reference?: ReferenceCode): Promise<string> {
  const [first, ...methods] = steps;
  const onUnwritable = (kind: string): void =>
    reference && giveUp({ message: `Its result holds <${kind}>, which no answer can. A driver could print it.` });
  let object: Instance | undefined;
  /** Each result is written at once, since a later call may change it. */
  const resultOf = async (call: () => unknown): Promise<string> => {
    let result: unknown;
    try {
      result = call();
      if (typeof (result as Partial<Promise<unknown>> | undefined)?.then === 'function') result = await result;
    } catch (error) {
      result = thrownFrom(error, reference);
    }
    return writeValue(isClass && (result === undefined || result === object) ? null : result, { onUnwritable });
  };
  if (!isClass) return resultOf(() => target(...first.args));
  const results = [
    await resultOf(() => {
      object = Reflect.construct(target, first.args);
    }),
  ];
  for (const step of object ? methods : [])
    results.push(await resultOf(() => callMethod(object as Instance, step, first.name)));
  return `[${results.join(',')}]`;
}
