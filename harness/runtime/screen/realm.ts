// Runs a compiled program in a clean context, with the globals that Node would give it.

import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';
import vm from 'node:vm';
import { asFunctionBody } from '../function-body.ts';
import { CleanContext } from './clean-context.ts';
import type { Kinship } from './kinship.ts';
import { makeRequire, sealed } from './modules.ts';
import { PackageModules } from './packages.ts';
import { partial } from './partial.ts';
import type { StandIn } from './stand-in.ts';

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

function makeConsole(standIn: StandIn): object {
  const printer =
    (descriptor: number) =>
    (...values: unknown[]): void =>
      standIn.print(descriptor, `${format(...values)}\n`);
  return partial(standIn, 'console', console, {
    Console: sealed(console.Console),
    log: printer(1),
    info: printer(1),
    debug: printer(1),
    error: printer(2),
    warn: printer(2),
  });
}

/** One literal, as spreading its parts would take a tenth of the time that an input has. */
function globalsFor(standIn: StandIn, kinship: () => Kinship): Record<string, unknown> {
  return {
    setTimeout: (...args: Parameters<typeof setTimeout>) => standIn.timer(setTimeout(...args), clearTimeout),
    setInterval: (...args: Parameters<typeof setInterval>) => standIn.timer(setInterval(...args), clearInterval),
    setImmediate: (...args: Parameters<typeof setImmediate>) => standIn.timer(setImmediate(...args), clearImmediate),
    clearTimeout: (timer: NodeJS.Timeout) => clearTimeout(timer),
    clearInterval: (timer: NodeJS.Timeout) => clearInterval(timer),
    clearImmediate: (timer: NodeJS.Immediate) => clearImmediate(timer),
    process: standIn.process,
    console: makeConsole(standIn),
    performance: standIn.performance,
    structuredClone: (...args: Parameters<typeof structuredClone>) => kinship().adopting(structuredClone)(...args),
  };
}

/** One compiled program, ready to be started again and again. */
export class Realm {
  readonly #file: string;
  readonly #url: string;
  readonly #script: vm.Script;
  #module: { exports?: Record<string, unknown> } | undefined;
  readonly #hasPrelude: boolean;
  #standIn: StandIn | undefined;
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
  start(standIn: StandIn, random?: () => number): unknown {
    this.#standIn = Object.assign(standIn, { hasPrelude: this.#hasPrelude });
    const globals: Record<string, unknown> = globalsFor(standIn, () => context.kinship);
    if (!this.#current?.context.isReusable()) {
      const context = new CleanContext(
        [...BORROWED, ...Object.keys(globals), ...MODULE_GLOBALS],
        (name) => this.#standIn?.abandon({ status: 'unsupported', detail: name }),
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
    const required = packages.requireFor(file, standIn, makeRequire(standIn, context.kinship));
    const require = Object.assign(required, { main: module });
    standIn.process.argv = context.globals.Array.from(standIn.process.argv);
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
