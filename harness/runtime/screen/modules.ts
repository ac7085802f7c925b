// The built-in modules that a screened program may use. Any other sends it to fresh processes.
import fs from 'node:fs';
import type { StandIn } from './stand-in.ts';

/** These hold no state of their own, and reach nothing outside the program. */
const PURE =
  /^(assert(\/strict)?|buffer|crypto|events|os|path(\/posix)?|perf_hooks|readline(\/promises)?|stream(\/(promises|consumers))?|string_decoder|url|util)$/;
const shared = new Map<string, object>();

type Encoding = BufferEncoding | { encoding?: BufferEncoding; fd?: number } | undefined;

const isStdin = (file: unknown): boolean => file === 0 || file === '/dev/stdin' || file === '/dev/fd/0';
const encodingOf = (options: Encoding): BufferEncoding | undefined =>
  typeof options === 'string' ? options : options?.encoding;

/** Leaves a program nowhere to keep a note for the next input. */
export function sealed<T extends object>(value: T): T {
  const { prototype } = value as { prototype?: object };
  if (prototype) Object.preventExtensions(prototype);
  return Object.freeze(value);
}

function pureModule(name: string): object {
  if (!shared.has(name)) {
    const real: object = require(name);
    for (const member of Object.values(real)) if (typeof member === 'function') sealed(member);
    shared.set(name, sealed(typeof real === 'function' ? real : { ...real }));
  }
  const module = shared.get(name) as object;
  return typeof module === 'function' ? module : Object.create(module);
}

/** `members`, over a prototype that answers for the rest of `real` by giving up. */
export function partial(standIn: StandIn, label: string, real: object, members: object): object {
  const get = (_: object, name: string | symbol): unknown =>
    Object.hasOwn(real, name)
      ? standIn.abandon({ status: 'unsupported', detail: `${label}.${String(name)}` })
      : Reflect.get({}, name);
  return Object.setPrototypeOf(members, new Proxy({}, { get }));
}

function fileSystem(standIn: StandIn): object {
  const unsupported = (): never => standIn.abandon({ status: 'unsupported', detail: 'files' });
  const descriptorOf = (file: unknown): number =>
    file === 1 || file === '/dev/stdout' ? 1 : file === 2 || file === '/dev/stderr' ? 2 : unsupported();
  const readFileSync = (file: string | number, options?: Encoding): string | Buffer => {
    if (!isStdin(file)) return typeof file === 'string' ? fs.readFileSync(file, encodingOf(options)) : unsupported();
    const bytes = file === 0 ? standIn.read() : Buffer.from(standIn.input);
    return encodingOf(options) ? bytes.toString(encodingOf(options)) : bytes;
  };
  const writeSync = (file: unknown, data: string | Uint8Array, offset = 0, length?: number): number => {
    const bytes =
      typeof data === 'string' ? Buffer.from(data) : data.subarray(offset, offset + (length ?? data.length));
    standIn.write(descriptorOf(file), bytes);
    return bytes.length;
  };
  const writeFileSync = (file: unknown, data: string | Uint8Array): void => void writeSync(file, data);
  return partial(standIn, 'fs', fs, {
    readFileSync,
    writeSync,
    writeFileSync,
    appendFileSync: writeFileSync,
    existsSync: (file: string) => fs.existsSync(file),
    openSync: (file: unknown) => (isStdin(file) ? 0 : descriptorOf(file)),
    closeSync: () => {},
    readSync: (file: unknown, into: Uint8Array, offset = 0, length = into.length - offset, position = null) =>
      file === 0 && typeof offset === 'number' && (position ?? -1) === -1
        ? standIn.read(length).copy(into, offset)
        : unsupported(),
    createReadStream: (file: unknown, options?: Encoding) =>
      isStdin((typeof options === 'object' ? options.fd : undefined) ?? file)
        ? standIn.reader(encodingOf(options))
        : unsupported(),
    readFile: (file: string, ...rest: [Encoding, ...unknown[]]) => {
      const done = rest.at(-1) as (error: null, content: unknown) => void;
      standIn.timer(
        setImmediate(() => done(null, readFileSync(file, rest[0]))),
        clearImmediate,
      );
    },
    promises: partial(standIn, 'fs.promises', fs.promises, {
      readFile: async (file: string, options?: Encoding) => readFileSync(file, options),
    }),
  });
}

export function makeRequire(standIn: StandIn): (specifier: string) => unknown {
  const loaded = new Map<string, unknown>([['process', standIn.process]]);
  const load = (name: string): unknown => {
    if (name === 'fs') return fileSystem(standIn);
    if (name === 'fs/promises') return (requireModule('fs') as typeof fs).promises;
    return PURE.test(name)
      ? pureModule(name)
      : standIn.abandon({ status: 'unsupported', detail: `the ${name} module` });
  };
  const requireModule = (specifier: string): unknown => {
    const name = specifier.replace(/^node:/, '');
    if (!loaded.has(name)) loaded.set(name, load(name));
    return loaded.get(name);
  };
  return requireModule;
}
