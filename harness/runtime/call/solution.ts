// What a solution offers, however it offers it.
import type { Functions } from './divert.ts';
import { giveUp } from './give-up.ts';

/** Each reads one of the file's top-level names. */
export type Declared = Record<string, () => unknown>;
export type OfferedNames = Record<string, unknown>;

export interface Solution {
  offer: OfferedNames;
  /** What its file threw, if that did not run to its end. */
  stoppedBy: Error | undefined;
}

/** Reading a name throws if there is none, or if the file stopped before it. */
function tryToRead(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const memberOf = (owner: unknown, name: string): unknown => tryToRead(() => (owner as OfferedNames)[name]);

/** A name that the solution lacks may still find something, as parseInt would. */
function declaredValues(declared: Declared, globals: string[]): [string, unknown][] {
  return Object.entries(declared).map(([name, read]) => {
    const value = tryToRead(read);
    const isGlobal = (globals.includes(name) || name in Object.prototype) && value === Reflect.get(globalThis, name);
    return [name, isGlobal ? undefined : value];
  });
}

/** A method of an exported object may use `this`. */
function membersOf(owner: unknown): [string, unknown][] {
  if (Object(owner) !== owner) return [];
  const bound = (member: unknown): unknown =>
    typeof member === 'function'
      ? new Proxy(member, { apply: (target, _, args) => Reflect.apply(target, owner, args) })
      : member;
  const isModule = (owner as OfferedNames).__esModule === true;
  return Object.keys(owner as OfferedNames).map((name) => [
    name,
    isModule ? memberOf(owner, name) : bound(memberOf(owner, name)),
  ]);
}

/** Some sites have every function be a method, static or not, of a class named Solution. */
function methodsOf(owner: unknown): [string, unknown][] {
  if (typeof owner !== 'function' || !owner.prototype) return [];
  const namesIn = (holder: object): string[] =>
    Object.entries(Object.getOwnPropertyDescriptors(holder))
      .filter(([name, { value }]) => name !== 'constructor' && typeof value === 'function')
      .map(([name]) => name);
  const callOn =
    (target: () => Functions) =>
    (name: string): [string, unknown] => [name, (...args: unknown[]) => target()[name]?.(...args)];
  return [
    ...namesIn(owner).map(callOn(() => owner as unknown as Functions)),
    ...namesIn(owner.prototype).map(callOn(() => Reflect.construct(owner, []))),
  ];
}

/** By name. What is exported counts before what is only declared. `globals` were there before it was loaded. */
export function offerOf(exported: unknown, declared: Declared, globals: string[]): OfferedNames {
  const main = typeof exported === 'function' ? exported : memberOf(exported, 'default');
  const entries: [string, unknown][] = [
    ...declaredValues(declared, globals),
    ...(typeof main === 'function' && main.name ? [[main.name, main] as [string, unknown]] : []),
    ...membersOf(main),
    ...membersOf(exported),
    ['default', main],
  ];
  const all = [...methodsOf(new Map(entries).get('Solution') ?? main), ...entries];
  return Object.setPrototypeOf(Object.fromEntries(all.filter(([, value]) => value !== undefined)), null);
}

export function lack({ offer, stoppedBy }: Solution, name: string): never {
  // The name may have come further down.
  if (stoppedBy) giveUp({ message: String(stoppedBy), stack: stoppedBy.stack });
  const offers = Object.keys(offer).filter((each) => typeof offer[each] === 'function' && each !== 'default');
  giveUp({ message: `The solution has no ${name}.`, lacks: name, offers });
}

/** `tiltyard/solution`. A name is missed only when it is used, so that the rest can still earn points. */
export function moduleFor(solution: Solution): object {
  const missing = new Proxy(
    {},
    {
      get: (plain, name) =>
        typeof name === 'symbol' || name in plain || name === 'then' ? Reflect.get(plain, name) : lack(solution, name),
    },
  );
  return Object.setPrototypeOf({ __esModule: true, ...solution.offer }, missing);
}

/** The same, for a driver that has globals to set before the solution loads. */
export function moduleAtFirstUse(load: () => Solution): object {
  let known: { offer: OfferedNames; module: object } | undefined;
  const loaded = (): object => {
    const solution = load();
    if (known?.offer !== solution.offer) known = { offer: solution.offer, module: moduleFor(solution) };
    return known.module;
  };
  return new Proxy(
    {},
    {
      get: (_, name) => Reflect.get(loaded(), name),
      has: (_, name) => name in loaded(),
      ownKeys: () => Reflect.ownKeys(loaded()),
      getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(loaded(), name),
    },
  );
}

/** The bundler copies a module's own names as it imports it, and keeps its prototype. */
export function importableUnused(module: object): object {
  const own = {
    __esModule: true,
    get default(): unknown {
      return Reflect.get(module, 'default');
    },
  };
  return Object.setPrototypeOf(own, module);
}
