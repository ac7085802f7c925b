// Runs a compiled program in a clean context, with the globals that Node would give it.

import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';
import vm from 'node:vm';
import { asFunctionBody } from '../function-body.ts';
import { CleanContext } from './clean-context.ts';
import type { FakeProcess } from './fake-process.ts';
import { makeRequire, sealed } from './modules.ts';
import { PackageModules } from './packages.ts';
import { partial } from './partial.ts';
import type { PrototypeBridge } from './prototype-bridge.ts';

const BORROWED = [
  'TextDecoder',
  'TextEncoder',
  'URL',
  'AbortController',
  'queueMicrotask',
  'atob',
  'btoa',
  'Buffer',
] as const;
const SHARED_GLOBALS = Object.fromEntries(BORROWED.map((name) => [name, sealed(globalThis[name])]));

const MODULE_GLOBALS = ['global', 'require', 'module', 'exports', '__filename', '__dirname', '__importMeta'];

function compileScript(file: string, code: string): vm.Script {
  const wrapped = file.endsWith('.mjs')
    ? `(async function () { 'use strict';\n${asFunctionBody(code)}\n})`
    : `(function (exports, require, module, __filename, __dirname) {\n${code}\n})`;
  return new vm.Script(wrapped, { filename: file, lineOffset: -1 });
}

function makeConsole(fake: FakeProcess): object {
  const printer =
    (descriptor: number) =>
    (...values: unknown[]): void =>
      fake.print(descriptor, `${format(...values)}\n`);
  return partial(fake, 'console', console, {
    Console: sealed(console.Console),
    log: printer(1),
    info: printer(1),
    debug: printer(1),
    error: printer(2),
    warn: printer(2),
  });
}

/** One literal, as spreading its parts would take a tenth of the time that an input has. */
function globalsFor(fake: FakeProcess, bridge: () => PrototypeBridge): Record<string, unknown> {
  return {
    setTimeout: (...args: Parameters<typeof setTimeout>) => fake.timer(setTimeout(...args), clearTimeout),
    setInterval: (...args: Parameters<typeof setInterval>) => fake.timer(setInterval(...args), clearInterval),
    setImmediate: (...args: Parameters<typeof setImmediate>) => fake.timer(setImmediate(...args), clearImmediate),
    clearTimeout: (timer: NodeJS.Timeout) => clearTimeout(timer),
    clearInterval: (timer: NodeJS.Timeout) => clearInterval(timer),
    clearImmediate: (timer: NodeJS.Immediate) => clearImmediate(timer),
    process: fake.process,
    console: makeConsole(fake),
    performance: fake.performance,
    structuredClone: (...args: Parameters<typeof structuredClone>) => bridge().adopting(structuredClone)(...args),
  };
}

/** One compiled program, ready to be started again and again. */
export class Realm {
  readonly #file: string;
  readonly #url: string;
  readonly #script: vm.Script;
  #module: { exports?: Record<string, unknown> } | undefined;
  readonly #hasPrelude: boolean;
  #fake: FakeProcess | undefined;
  #random: (() => number) | undefined;
  #current: { context: CleanContext; packages: PackageModules; main: (...args: unknown[]) => unknown } | undefined;

  /** What the last run exported. */
  get exports(): Record<string, unknown> {
    return this.#module?.exports ?? {};
  }

  constructor(file: string) {
    this.#file = file;
    this.#url = pathToFileURL(file).href;
    const code = readFileSync(file, 'utf8').replace(/^#!/, '//');
    this.#script = compileScript(file, code);
    this.#hasPrelude = code.includes('/dev/stdout');
  }

  /** For a module, returns the promise of its top-level await. `random` stands in for Math.random. */
  start(fake: FakeProcess, random?: () => number): unknown {
    this.#fake = Object.assign(fake, { hasPrelude: this.#hasPrelude });
    const globals: Record<string, unknown> = globalsFor(fake, () => context.bridge);
    if (!this.#current?.context.isReusable()) {
      const context = new CleanContext(
        [...BORROWED, ...Object.keys(globals), ...MODULE_GLOBALS],
        (name) => this.#fake?.abandon({ status: 'unsupported', detail: name }),
        random && (() => this.#random?.()),
      );
      this.#current = {
        context,
        packages: new PackageModules(context.globals),
        main: this.#script.runInContext(context.globals),
      };
    }
    this.#random = random;
    const { context, packages, main } = this.#current;
    const [file, folder] = [this.#file, dirname(this.#file)];
    const module = { exports: new context.globals.Object() };
    this.#module = module;
    const required = packages.requireFor(file, fake, makeRequire(fake, context.bridge));
    const require = Object.assign(required, { main: module });
    fake.process.argv = context.globals.Array.from(fake.process.argv);
    Object.assign(context.globals, SHARED_GLOBALS, globals, {
      global: context.globals,
      require,
      module,
      exports: module.exports,
      __filename: file,
      __dirname: folder,
      __importMeta: { url: this.#url, filename: file, dirname: folder, main: true },
    });
    return main.call(module.exports, module.exports, require, module, file, folder);
  }
}
