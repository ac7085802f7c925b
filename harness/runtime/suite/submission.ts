import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { ModuleTable, Submitted } from './messages.ts';

type Loaded = { value: unknown } | { error: unknown };

/** Unlike the main module's own `require`, this leaves a submission no trail to the host. */
const load = createRequire(process.execPath);

/** The submission's modules, as tests import them. What one lacks is held only against the tests that use it. */
export class Submission {
  /** Why the code that has run since this was cleared cannot be right, whatever it caught. */
  blame: { error: unknown } | undefined;
  /** The modules that were asked for, and export nothing. That may be meant, as when one extends a prototype. */
  readonly empty = new Set<string>();
  readonly #file: string;
  readonly #loaded = new Map<() => unknown, Loaded>();
  #table: ModuleTable;

  private constructor(file: string, table: ModuleTable) {
    this.#file = file;
    this.#table = table;
  }

  /** Modules with top-level await cannot be loaded on demand, so those that are `wanted` load now. */
  static async open({ file, format }: Submitted, wanted: string[]): Promise<Submission> {
    const table: ModuleTable = format === 'esm' ? await import(pathToFileURL(file).href) : load(file);
    const submission = new Submission(file, table);
    const loaders = [...wanted.flatMap((id) => table.submitted[id] ?? []), ...Object.values(table.shared)];
    for (const loader of table.isAsync ? loaders : []) {
      const loading = (async () => ({ value: asCommonJs(await loader()) }))();
      submission.#loaded.set(loader, await loading.catch((error: unknown) => ({ error })));
    }
    return submission;
  }

  /** Its modules are evaluated again when next imported. */
  reset(): void {
    if (this.#table.isAsync) return;
    delete load.cache[load.resolve(this.#file)];
    this.#table = load(this.#file);
  }

  /** A provided file, if the submission has it built in. Both sides must then use that one copy. */
  shared(key: string): { exports: unknown } | undefined {
    const loader = this.#table.shared[key];
    return loader && { exports: this.#unwrapped(this.#load(loader)) };
  }

  module(id: string, names: string[]): unknown {
    const loaded = this.#load(this.#table.submitted[id] as () => unknown);
    if ('value' in loaded) return this.#watched(id, loaded.value, names);
    if (names.length === 0) return this.#unwrapped(loaded);
    const failing = new Proxy({}, { get: () => this.#unwrapped(loaded) });
    return Object.create(failing, { __esModule: { value: true } });
  }

  #load(loader: () => unknown): Loaded {
    if (this.#loaded.has(loader)) return this.#loaded.get(loader) as Loaded;
    try {
      this.#loaded.set(loader, { value: asSpyable(loader()) });
    } catch (error) {
      this.#loaded.set(loader, { error });
    }
    return this.#load(loader);
  }

  #unwrapped(loaded: Loaded): unknown {
    if ('value' in loaded) return loaded.value;
    this.blame = loaded;
    throw loaded.error;
  }

  #watched(id: string, value: unknown, names: string[]): unknown {
    if (typeof value !== 'object' || !value) return value;
    if (Object.getPrototypeOf(value) === Object.prototype && Object.keys(value).length === 0) this.empty.add(id);
    const isMissing = (name: string): boolean => !(name in value) && (name !== 'default' || '__esModule' in value);
    const missing = names.filter((name) => name !== '*' && isMissing(name));
    if (missing.length === 0) return value;
    const watchers = Object.create(Object.getPrototypeOf(value));
    for (const name of missing) {
      const get = (): unknown => {
        if (!isMissing(name)) return Reflect.get(value, name);
        const [wanted, present] = [name === 'default' ? 'default export' : `export named ${name}`, Object.keys(value)];
        this.blame = { error: `${id} has no ${wanted}. It exports ${present.join(', ') || 'nothing'}.` };
        return undefined;
      };
      Object.defineProperty(watchers, name, { get });
    }
    return Object.create(watchers, Object.getOwnPropertyDescriptors(value));
  }
}

/** The compiler seals an ES module's exports, where babel's would let a spy take their place. */
function asSpyable(exported: unknown): unknown {
  if (typeof exported !== 'object' || !exported || !('__esModule' in exported)) return exported;
  const descriptors = Object.getOwnPropertyDescriptors(exported);
  const sealed = Object.values(descriptors).filter(({ get, configurable }) => get && !configurable);
  for (const descriptor of sealed) descriptor.configurable = true;
  return sealed.length > 0 ? Object.create(Object.getPrototypeOf(exported), descriptors) : exported;
}

/** What `require` would have given for this result of `import()`. */
function asCommonJs(namespace: unknown): unknown {
  const descriptors = Object.getOwnPropertyDescriptors(namespace);
  return Object.create(Object.prototype, { ...descriptors, __esModule: { value: true } });
}
