// Takes a solution's place while tests are listed: whatever a test file does with it as it loads, works.

const VISITORS = ['forEach', 'map', 'flatMap'];

export class StandIn {
  /** A number or a collection was taken from it. */
  wasRead = false;
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
  }

  /** Importing a module lists its exports, which is not yet reading it. */
  module(id: string): object {
    return this.named(id, () => []);
  }

  named(name: string, indexes = (): number[] => this.#indexes()): object {
    const get = (_: unknown, key: string | symbol): unknown => this.#member(name, key);
    // A bound function can be called and constructed, and has no fixed property that a proxy must be true to.
    return new Proxy(class {}.bind(null), {
      get,
      set: () => true,
      has: () => true,
      apply: () => this.named(name),
      construct: () => this.named(name),
      getPrototypeOf: () => new Proxy({}, { get }),
      ownKeys: () => indexes().map((index) => `${name} ${index + 1}`),
      getOwnPropertyDescriptor: () => ({ value: this.named(name), enumerable: true, configurable: true }),
    });
  }

  #indexes(): number[] {
    this.wasRead = true;
    return Array.from({ length: this.#size }, (_, index) => index);
  }

  #member(owner: string, key: string | symbol): unknown {
    const items = (): object[] => this.#indexes().map(() => this.named(owner));
    if (key === Symbol.iterator) return () => items().values();
    if (key === Symbol.toPrimitive) return (hint: string) => (hint === 'string' ? owner : this.#indexes().length);
    if (typeof key === 'symbol' || key === 'then') return undefined;
    if (key === '__esModule') return true;
    if (key === 'name') return owner;
    if (key === 'length') return this.#indexes().length;
    if (VISITORS.includes(key)) return (visit: (item: object) => unknown) => items()[key as 'map'](visit);
    return this.named(key);
  }
}
