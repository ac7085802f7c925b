// Takes a solution's place while tests are listed: whatever a test file does with it as it loads, works.

const VISITORS = ['forEach', 'map', 'flatMap'];

/** Each collection that is taken from it has `size` items. */
export function standIn(size: number): { module: object; named(name: string): object } {
  const indexes = Array.from({ length: size }, (_, index) => index);
  const member = (owner: string, key: string | symbol): unknown => {
    const items = (): object[] => indexes.map(() => named(owner));
    if (key === Symbol.iterator) return () => items().values();
    if (key === Symbol.toPrimitive) return (hint: string) => (hint === 'string' ? owner : size);
    if (typeof key === 'symbol' || key === 'then') return undefined;
    if (key === '__esModule') return true;
    if (key === 'name') return owner;
    if (key === 'length') return size;
    if (VISITORS.includes(key)) return (visit: (item: object) => unknown) => items()[key as 'map'](visit);
    return named(key);
  };
  const named = (name: string): object => {
    const get = (_: unknown, key: string | symbol): unknown => member(name, key);
    // A bound function can be called and constructed, and has no fixed property that a proxy must be true to.
    return new Proxy(class {}.bind(null), {
      get,
      set: () => true,
      has: () => true,
      apply: () => named(name),
      construct: () => named(name),
      getPrototypeOf: () => new Proxy({}, { get }),
      // Those have none of their own, or jest would never finish mocking it.
      ownKeys: () => (name.includes(' ') ? [] : indexes.map((index) => `${name} ${index + 1}`)),
      getOwnPropertyDescriptor: () => ({ value: named(name), enumerable: true, configurable: true }),
    });
  };
  return { module: named('module'), named };
}
