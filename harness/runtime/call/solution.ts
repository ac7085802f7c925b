// What a solution offers, however it offers it.
import { giveUp, listed } from './give-up.ts';

/** Each reads one of the file's top-level names. */
export type Declared = Record<string, () => unknown>;
export type Offer = Record<string, unknown>;

/** A name that the solution lacks may still find something, as parseInt would. */
function declaredValues(declared: Declared, globals: string[]): [string, unknown][] {
  return Object.entries(declared).map(([name, read]) => {
    try {
      const isGlobal = (globals.includes(name) || name in Object.prototype) && read() === Reflect.get(globalThis, name);
      return [name, isGlobal ? undefined : read()];
    } catch {
      return [name, undefined];
    }
  });
}

/** A method of an exported object may use `this`. */
function membersOf(owner: unknown): [string, unknown][] {
  if (Object(owner) !== owner) return [];
  const bound = (member: unknown): unknown =>
    typeof member === 'function'
      ? new Proxy(member, { apply: (target, _, args) => Reflect.apply(target, owner, args) })
      : member;
  const isModule = (owner as Offer).__esModule === true;
  return Object.entries(owner as Offer).map(([name, member]) => [name, isModule ? member : bound(member)]);
}

/** Some sites have every function be a method of a class named Solution. */
function methodsOf(Solution: unknown): [string, unknown][] {
  if (typeof Solution !== 'function' || !Solution.prototype) return [];
  return Object.getOwnPropertyNames(Solution.prototype)
    .filter((name) => name !== 'constructor')
    .map((name) => [name, (...args: unknown[]) => Reflect.construct(Solution, [])[name](...args)]);
}

/** By name. What is exported counts before what is only declared. `globals` were there before it was loaded. */
export function offerOf(exported: unknown, declared: Declared, globals: string[]): Offer {
  const main = typeof exported === 'function' ? exported : (exported as Offer | undefined)?.default;
  const entries: [string, unknown][] = [
    ...declaredValues(declared, globals),
    ...(typeof main === 'function' && main.name ? [[main.name, main] as [string, unknown]] : []),
    ...membersOf(main),
    ...membersOf(exported),
    ['default', main],
  ];
  const all = [...methodsOf(new Map(entries).get('Solution')), ...entries];
  return Object.setPrototypeOf(Object.fromEntries(all.filter(([, value]) => value !== undefined)), null);
}

export function lack(offer: Offer, name: string): never {
  const names = Object.keys(offer).filter((each) => typeof offer[each] === 'function' && !/(^|_)default$/.test(each));
  const wanted = name === 'default' ? 'default export' : `function or class named ${name}`;
  giveUp({
    message: `The solution has no ${wanted}. Those that it exports or declares: ${listed(names)}.`,
    isLacking: true,
  });
}

/** `tiltyard/solution`. A name is missed only when it is used, so that the rest can still earn points. */
export function moduleFor(offer: Offer): object {
  const missing = new Proxy(
    {},
    {
      get: (plain, name) =>
        typeof name === 'symbol' || name in plain || name === 'then' ? Reflect.get(plain, name) : lack(offer, name),
    },
  );
  return Object.setPrototypeOf({ __esModule: true, ...offer }, missing);
}
