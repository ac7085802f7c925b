import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asFunctionBody } from '../function-body.ts';

export interface LoadOptions {
  /** The file's name in stack traces. */
  label: string;
  isMain: boolean;
  /** In place of these built-in modules. */
  modules: Record<string, unknown>;
  /** Names that only this script sees. */
  globals: Record<string, unknown>;
  /** Code for one line, to run before the script's own and in its scope. */
  prologue?: string;
  /** A top-level statement, after its line break, whose promise the script has to wait for. */
  awaitedCall?: string;
  /** Gets what the script throws. If it returns, the exports are those made so far. */
  onError?(error: unknown): void;
}

/** What the compiler may put before a script's first statement: a hashbang, a wrapping function, and a directive. */
const OPENING = /^(\/\/.*\n)?(\(\(\) => \{\n)?("use strict";)?/;

function rethrow(error: unknown): never {
  throw error;
}

export const hasTopLevelAwait = (file: string): boolean => file.endsWith('.mjs');

/** Runs a compiled script, and gives its exports or, after a top-level await, their promise. */
export function load(file: string, surroundings: LoadOptions): unknown {
  const { label, isMain, modules, globals, prologue = '', awaitedCall, onError = rethrow } = surroundings;
  const module = { exports: {}, parent: isMain ? null : {} };
  // Each script has its own npm packages.
  const requireOwn = createRequire(file);
  const requireModule = (specifier: string): unknown => {
    const name = specifier.replace(/^node:/, '');
    return Object.hasOwn(modules, name) ? modules[name] : requireOwn(specifier);
  };
  const scope = {
    module,
    exports: module.exports,
    __filename: file,
    __dirname: dirname(file),
    require: Object.assign(requireModule, requireOwn, { main: isMain ? module : { filename: __filename } }),
    __importMeta: { url: pathToFileURL(file).href, filename: file, dirname: dirname(file), main: isMain },
    ...globals,
  };
  const text = readFileSync(file, 'utf8').replace(/^#!/, '//');
  const code = awaitedCall ? text.replace(awaitedCall, `\nawait ${awaitedCall.trim()}`) : text;
  // An inner function, so that the script may declare the same names. Its lines keep their numbers.
  const inner = hasTopLevelAwait(file)
    ? `async function () { 'use strict'; ${prologue}${asFunctionBody(code)}\n}`
    : code === text
      ? `function () { ${code.replace(OPENING, (opening) => opening + prologue)}\n}`
      : `async function () { ${code.replace(OPENING, (opening) => opening.replace('(()', '(async ()'))}\n}`;
  // biome-ignore lint/security/noGlobalEval: unlike node:vm, it stays in the context that screening runs this in.
  const outer = globalThis.eval(`(function (${Object.keys(scope)}) { return ${inner} })\n//# sourceURL=${label}`);
  const run = (): Promise<unknown> => outer(...Object.values(scope)).call(module.exports);
  if (hasTopLevelAwait(file))
    return run()
      .catch(onError)
      .then((exported) => exported ?? module.exports);
  try {
    run();
  } catch (error) {
    onError(error);
  }
  return module.exports;
}
