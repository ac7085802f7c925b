// Node's modules make their arrays, maps and errors from the host's built-ins, and a context has built-ins of its own.
// In a process of its own a program would see no such difference.
import vm from 'node:vm';

const isObject = (value: unknown): value is object => Object(value) === value;

/** Its functions are made in the context, so that nothing there leads to the host's built-ins. */
const SHARE_INSTANCES = `(own, hosts) => {
  const ordinary = Function.prototype[Symbol.hasInstance];
  Object.defineProperty(own, Symbol.hasInstance, {
    value(candidate) {
      return ordinary.call(this, candidate) || (this === own && ordinary.call(hosts, candidate));
    },
  });
}`;

export class PrototypeBridge {
  /** From each of the host's prototypes to the context's. */
  readonly #prototypes = new Map<object, object>();

  /** `instanceof` takes the host's objects for the context's, wherever they come from. */
  constructor(context: vm.Context) {
    const shareInstances = vm.runInContext(SHARE_INSTANCES, context);
    for (const name of Object.getOwnPropertyNames(context)) {
      const [own, hosts] = [context[name], Reflect.get(globalThis, name)];
      if (typeof own !== 'function' || !own.prototype || !hosts?.prototype) continue;
      this.#prototypes.set(hosts.prototype, own.prototype);
      shareInstances(own, hosts);
    }
  }

  /** Makes new data of the host's the context's own, all the way down. */
  adopt<T>(value: T): T {
    const pending: unknown[] = [value];
    while (pending.length > 0) {
      const each = pending.pop();
      if (!isObject(each) || typeof each === 'function') continue;
      const prototype = this.#prototypes.get(Object.getPrototypeOf(each));
      if (!prototype) continue;
      const isMap = each instanceof Map;
      const members = ArrayBuffer.isView(each) ? [each.buffer] : Object.values(each);
      const entries = isMap || each instanceof Set ? [...each.keys(), ...(isMap ? each.values() : [])] : [];
      if (!Reflect.setPrototypeOf(each, prototype)) continue;
      for (const member of members) if (isObject(member)) pending.push(member);
      for (const entry of entries) if (isObject(entry)) pending.push(entry);
    }
    return value;
  }

  /** For a function that gives only new data: what it returns or throws is adopted. */
  adopting<Args extends unknown[], Result>(call: (...args: Args) => Result): (...args: Args) => Result {
    return (...args) => {
      try {
        return this.adopt(call(...args));
      } catch (error) {
        throw this.adopt(error);
      }
    };
  }
}
