// Loaded before every compiled program, so that the usual ways of writing one all work.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { provideDevices } from './windows-devices.ts';

const STDOUT: unknown[] = ['/dev/stdout', '/dev/fd/1', '/proc/self/fd/1'];

/** Opening stdout again would empty the file behind it, so each of these appends instead. */
function appending(owner: object, name: string, withFlag: (rest: unknown[]) => unknown[]): void {
  const original = (owner as Record<string, (...args: unknown[]) => unknown>)[name];
  const patched = (file: unknown, ...rest: unknown[]): unknown =>
    original?.(file, ...(STDOUT.includes(file) ? withFlag(rest) : rest));
  Object.assign(owner, { [name]: patched });
}

for (const [owner, name] of [
  [fs, 'open'],
  [fs, 'openSync'],
  [fs.promises, 'open'],
] as const) {
  appending(owner, name, ([flags, ...rest]) => [typeof flags === 'function' ? flags : 'a', ...rest]);
}
for (const [owner, name] of [
  [fs, 'writeFileSync'],
  [fs.promises, 'writeFile'],
] as const) {
  appending(owner, name, ([data, options]) => [
    data,
    { ...(typeof options === 'string' ? { encoding: options } : (options as object)), flag: 'a' },
  ]);
}

if (process.platform === 'win32') provideDevices();

// A program with top-level await runs as ESM, and these give it CommonJS's names. They are lazy because a worker
// thread learns its file name only after this has run.
const script = (): string => process.argv[1] ?? '';
const mainModule = { exports: {} };
const lazyGlobals: Record<string, () => unknown> = {
  __importMeta: () => ({
    url: pathToFileURL(script()).href,
    filename: script(),
    dirname: dirname(script()),
    main: true,
  }),
  __filename: script,
  __dirname: () => dirname(script()),
  module: () => mainModule,
  exports: () => mainModule.exports,
  require: () => Object.assign(createRequire(script()), { main: mainModule }),
};
for (const [name, get] of Object.entries(lazyGlobals)) {
  const set = (value: unknown): void => void Object.defineProperty(globalThis, name, { value, writable: true });
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}
