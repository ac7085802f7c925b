// Loads npm packages into a screened program's own context, anew for each input, so that they keep nothing between two.
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, isAbsolute } from 'node:path';
import vm from 'node:vm';
import type { FakeProcess } from './fake-process.ts';

type Require = (specifier: string) => unknown;
type ModuleBody = (...args: unknown[]) => void;

/** The compiled code of the packages' modules, which lasts as long as one context. */
export class PackageModules {
  readonly #context: vm.Context;
  readonly #files = new Map<string, string>();
  readonly #bodies = new Map<string, ModuleBody>();

  constructor(context: vm.Context) {
    this.#context = context;
  }

  /** The `require` of the program in this file, for one input. */
  requireFor(program: string, fake: FakeProcess, requireBuiltIn: Require): Require {
    const modules = new Map<string, { exports: unknown; require: Require }>();
    const requireFrom =
      (parent: string): Require =>
      (specifier) => {
        if (specifier === 'module' || specifier === 'node:module')
          return { createRequire: (from: unknown) => requireFrom(isAbsolute(String(from)) ? String(from) : parent) };
        if (isBuiltin(specifier)) return requireBuiltIn(specifier);
        let file: string;
        let body: ModuleBody;
        try {
          file = this.#resolve(specifier, parent);
          body = this.#bodyOf(file);
        } catch {
          // It is missing, an ES module or native.
          const detail = parent === program ? `the ${specifier} module` : 'a package that screening cannot load';
          return fake.abandon({ status: 'unsupported', detail });
        }
        const known = modules.get(file);
        if (known) return known.exports;
        const module = { exports: new this.#context.Object(), require: requireFrom(file) };
        modules.set(file, module);
        body.call(module.exports, module.exports, module.require, module, file, dirname(file));
        return module.exports;
      };
    return requireFrom(program);
  }

  #resolve(specifier: string, parent: string): string {
    const key = `${parent}\0${specifier}`;
    const file = this.#files.get(key) ?? createRequire(parent).resolve(specifier);
    this.#files.set(key, file);
    return file;
  }

  #bodyOf(file: string): ModuleBody {
    const known = this.#bodies.get(file);
    if (known) return known;
    const text = readFileSync(file, 'utf8');
    const code = file.endsWith('.json') ? `module.exports = JSON.parse(${JSON.stringify(text)});` : text;
    const names = ['exports', 'require', 'module', '__filename', '__dirname'];
    const body = vm.compileFunction(code, names, { filename: file, parsingContext: this.#context }) as ModuleBody;
    this.#bodies.set(file, body);
    return body;
  }
}
