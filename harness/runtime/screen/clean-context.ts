// A new context for every input would also throw away the compiled code, and cold code is many times slower.
// So a context is used again, but only while nothing in it has changed; a program's own variables are new each time.
import vm from 'node:vm';
import { PrototypeBridge } from './prototype-bridge.ts';

/** Built-in objects that no global leads to. */
const UNNAMED_BUILT_INS = `[
  [][Symbol.iterator](), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), ''.matchAll(/x/g),
  function* () {}, async function () {}, async function* () {},
].map(Object.getPrototypeOf)`;

/** On a frozen prototype of the global object, where they need no watching. */
const SET_TRAPS = `(names, onUse) => {
  const traps = Object.create(Object.getPrototypeOf(globalThis));
  for (const name of names) {
    const trap = () => void onUse(name);
    Object.defineProperty(traps, name, { get: trap, set: trap });
  }
  Object.setPrototypeOf(globalThis, Object.freeze(traps));
}`;

const isObject = (value: unknown): value is object => Object(value) === value;

/** Tells whether one object still has exactly the properties that it had. */
function watcherOf(object: object, exempt: Set<PropertyKey>): () => boolean {
  const parent = Object.getPrototypeOf(object);
  const keys = Reflect.ownKeys(object);
  const dataKeys = keys.filter((key) => !exempt.has(key) && Object.getOwnPropertyDescriptor(object, key)?.writable);
  const values = dataKeys.map((key) => Reflect.get(object, key));
  return () =>
    Object.isExtensible(object) &&
    Object.getPrototypeOf(object) === parent &&
    Reflect.ownKeys(object).length === keys.length &&
    dataKeys.every((key, index) => Object.is((object as Record<PropertyKey, unknown>)[key], values[index]));
}

export class CleanContext {
  /** An ordinary global object; the default kind makes every use of `Math` a call into C++. */
  readonly globals: vm.Context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  readonly bridge: PrototypeBridge = new PrototypeBridge(this.globals);
  readonly #watchers: (() => boolean)[] = [];
  readonly #forgetLastMatch: () => void = vm.runInContext("() => /^/.test('')", this.globals);

  /** `renewed` are the globals that are set anew for each input. `onMissing` hears of the use of Node's others. */
  constructor(renewed: string[], onMissing: (name: string) => unknown, random?: () => unknown) {
    if (random) this.globals.Math.random = vm.runInContext('(draw) => () => draw()', this.globals)(random);
    for (const name of renewed) this.globals[name] = undefined;
    const missing = Object.getOwnPropertyNames(globalThis).filter((name) => !(name in this.globals));
    vm.runInContext(SET_TRAPS, this.globals)(missing, onMissing);
    const builtIns = new Set<object>([this.globals, ...vm.runInContext(UNNAMED_BUILT_INS, this.globals)]);
    for (const object of builtIns) {
      const descriptors = Reflect.ownKeys(object).map((key) => Object.getOwnPropertyDescriptor(object, key));
      const neighbours = descriptors.flatMap((each) => [each?.value, each?.get, each?.set]);
      for (const neighbour of [Object.getPrototypeOf(object), ...neighbours].filter(isObject)) builtIns.add(neighbour);
      // Methods are too many to watch, and nothing inherits from them, so freezing them changes nothing else.
      const isMethod =
        typeof object === 'function' && !Object.hasOwn(object, 'prototype') && !Object.hasOwn(object, 'call');
      if (isMethod) Object.freeze(object);
      else if (!Object.isFrozen(object))
        this.#watchers.push(watcherOf(object, new Set(object === this.globals ? renewed : [])));
    }
  }

  /** Whether the next input may use it. */
  isReusable(): boolean {
    try {
      const isUnchanged = this.#watchers.every((isSame) => isSame());
      if (isUnchanged) this.#forgetLastMatch();
      return isUnchanged;
    } catch {
      return false;
    }
  }
}
