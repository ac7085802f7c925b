// Standard output is for the result, or for the driver. What the solution prints goes to standard error.
import fs from 'node:fs';

export type Functions = Record<string, (...args: unknown[]) => unknown>;

const STDOUT: unknown[] = [1, '/dev/stdout', '/dev/fd/1', '/proc/self/fd/1'];
const WRITERS = [
  'write',
  'writeSync',
  'writev',
  'writevSync',
  'writeFile',
  'writeFileSync',
  'appendFile',
  'appendFileSync',
];

/** Diverts the globals, and gives stand-ins for them that still reach standard output. */
export function divertGlobals(): { console: Console; process: NodeJS.Process } {
  const [{ Console }, { stdout, stderr }] = [console, process];
  Object.defineProperty(process, 'stdout', { value: stderr });
  globalThis.console = Object.assign(new Console(stderr), { Console });
  return {
    console: Object.assign(new Console(stdout, stderr), { Console }),
    process: new Proxy(Object.create(Object.getPrototypeOf(process)), {
      get: (_, name) => (name === 'stdout' ? stdout : Reflect.get(process, name)),
      set: (_, name, value) => Reflect.set(process, name, value),
      ownKeys: () => Reflect.ownKeys(process),
      getOwnPropertyDescriptor: () => ({ configurable: true, enumerable: true }),
    }),
  };
}

/** A copy, since the driver needs the real one. */
export function divertedFs(): Functions {
  const copy = Object.create(Object.getPrototypeOf(fs), Object.getOwnPropertyDescriptors(fs));
  for (const name of WRITERS.filter((each) => Object.hasOwn(fs, each))) {
    const write = copy[name];
    copy[name] = (file: unknown, ...rest: unknown[]): unknown => write(STDOUT.includes(file) ? 2 : file, ...rest);
  }
  return copy;
}
