import assert from 'node:assert';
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

export type Modules = Pick<Submission, 'module' | 'shared' | 'reset'>;

/** Runs the teacher's files. They get the framework as parameters, which puts it out of a submission's reach. */
export class Loader {
  readonly #request: SuiteRequest;
  readonly #submission: Modules;
  readonly #framework: Record<string, unknown>;
  readonly #home = process.cwd();
  readonly #loaded = new Map<string, { exports: unknown }>();

  constructor(request: SuiteRequest, submission: Modules, framework: Record<string, unknown>) {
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
    const require = (name: string): unknown => this.#import(name, imports);
    const scope = {
      ...{ ...this.#framework, module, exports: module.exports },
      ...{ require: Object.assign(require, { cache: {}, resolve: String }) },
      ...{ __filename: filename, __dirname: dirname(filename) },
      __importMeta: { url: pathToFileURL(filename).href, filename, dirname: dirname(filename), env: process.env },
    };
    this.#loaded.set(key, module);
    // In a function of its own, the file may declare any of those names again.
    const outer = compileFunction(`return function () {\n${code}\n}`, keys(scope), { filename, lineOffset: -1 });
    outer(...values(scope)).call(module.exports);
    return module.exports;
  }

  #import(name: string, imports: TeacherModule['imports']): unknown {
    const target = imports[name];
    if (target?.kind === 'teacher') return this.load(target.key);
    if (target?.kind === 'submission') return this.#submission.module(target.id, target.names);
    if (target?.kind === 'framework') return this.#framework;
    if (isBuiltin(name)) return ASSERTS[name.replace('node:', '')] ?? require(name);
    return createRequire(join(this.#request.packagesFolder ?? this.#home, 'index.js'))(name);
  }
}
