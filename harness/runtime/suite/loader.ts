import assert from 'node:assert';
import { statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { SuiteRequest, TeacherModule } from './messages.ts';
import type { Submission } from './submission.ts';

/** The tests' own copies, since a submission can change the shared ones. */
const copyOf = (original: typeof assert.strict | typeof assert): typeof assert =>
  Object.assign((...args: Parameters<typeof assert>) => assert.ok(...args), original) as typeof assert;
const strict = copyOf(assert.strict);
const ASSERTS: Record<string, unknown> = { assert: Object.assign(copyOf(assert), { strict }), 'assert/strict': strict };
const { keys, values } = Object;
const EXTENSIONS = ['', '.js', '.ts', '.cjs', '.mjs', '.json', '/index.js', '/index.ts'];

type Api = Record<string, unknown>;

/** With no module mocks, the "actual" module is the one that the file would import. */
function withImporting(api: Api, require: (name: string) => unknown): Api {
  const { jest, vi } = api as Record<string, object | undefined>;
  if (jest) return { ...api, jest: Object.assign(Object.create(jest), { requireActual: require }) };
  return {
    ...api,
    vi: Object.assign(Object.create(vi ?? null), { importActual: async (name: string) => require(name) }),
  };
}

/** The package `expect` has been the function itself, its default export and a named one. */
function withOwnNames(expect: object): object {
  return new Proxy(expect, {
    get: (_, key) => (key === 'default' || key === 'expect' ? expect : Reflect.get(expect, key)),
    getPrototypeOf: () => ({ expect }),
  });
}

/** Where a test finds a module's source. */
function pathOf(name: string, from: string): string {
  if (!name.startsWith('.')) return name;
  const path = resolve(dirname(from), name);
  return (
    EXTENSIONS.map((each) => path + each).find((each) => statSync(each, { throwIfNoEntry: false })?.isFile()) ?? path
  );
}

export type Modules = Pick<Submission, 'module' | 'shared' | 'reset'>;

/** Runs the teacher's files. They get the framework as parameters, which puts it out of a submission's reach. */
export class Loader {
  readonly #request: SuiteRequest;
  readonly #submission: Modules;
  readonly #framework: Api;
  readonly #home = process.cwd();
  readonly #loaded = new Map<string, { exports: unknown }>();

  constructor(request: SuiteRequest, submission: Modules, framework: Api) {
    this.#request = request;
    this.#submission = submission;
    this.#framework = framework;
  }

  reset(): void {
    this.#loaded.clear();
    this.#submission.reset();
  }

  load(key: string): unknown {
    const known = this.#loaded.get(key) ?? this.#submission.shared(key);
    if (known) return known.exports;
    const { code, imports } = this.#request.modules[key] as TeacherModule;
    const filename = resolve(this.#home, key);
    const module = { exports: {} };
    const require = (name: string): unknown => this.#import(name, imports, framework);
    const framework = withImporting(this.#framework, require);
    // Node's way to get a fresh copy of a module is to delete it here.
    const cache = new Proxy(
      {},
      {
        deleteProperty: () => {
          this.reset();
          return true;
        },
      },
    );
    const scope = {
      ...{ ...framework, module, exports: module.exports },
      ...{ require: Object.assign(require, { cache, resolve: (name: string) => pathOf(name, filename) }) },
      ...{ __filename: filename, __dirname: dirname(filename) },
      __importMeta: { url: pathToFileURL(filename).href, filename, dirname: dirname(filename), env: process.env },
    };
    this.#loaded.set(key, module);
    // In a function of its own, the file may declare any of those names again.
    const outer = compileFunction(`return function () {\n${code}\n}`, keys(scope), { filename, lineOffset: -1 });
    outer(...values(scope)).call(module.exports);
    return module.exports;
  }

  #import(name: string, imports: TeacherModule['imports'], framework: Api): unknown {
    const target = imports[name];
    if (target?.kind === 'teacher') return this.load(target.key);
    if (target?.kind === 'submission') return this.#submission.module(target.id, target.names);
    if (target?.kind === 'framework') return framework;
    if (target?.kind === 'expect') return withOwnNames(framework.expect as object);
    if (isBuiltin(name)) return ASSERTS[name.replace('node:', '')] ?? require(name);
    return createRequire(join(this.#request.packagesFolder ?? this.#home, 'index.js'))(name);
  }
}
