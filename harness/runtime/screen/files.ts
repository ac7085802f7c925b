// The fs module, for the standard streams. A call in any form but the plain ones goes to fresh processes.
import fs from 'node:fs';
import { isUint8Array as isBytes } from 'node:util/types';
import type { FakeProcess, InputPosition } from './fake-process.ts';
import { partial } from './partial.ts';
import type { PrototypeBridge } from './prototype-bridge.ts';

const STDIN: unknown[] = ['/dev/stdin', '/dev/fd/0'];
/** Beyond those that Node itself has open. */
const FIRST_FREE_DESCRIPTOR = 17;

type FileOptions = BufferEncoding | { encoding?: BufferEncoding; fd?: unknown; flag?: unknown } | null | undefined;

const isWithin = (value: unknown, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;

export function fileSystem(fake: FakeProcess, bridge: PrototypeBridge): object {
  const unsupported = (detail = 'files'): never => fake.abandon({ status: 'unsupported', detail });
  const unusual = (): never => unsupported('an unusual call of fs');
  /** Each is a place in the input, or the stream that it writes to. */
  const open = new Map<unknown, InputPosition | number>([
    [0, fake.cursor],
    [1, 1],
    [2, 2],
  ]);
  let nextDescriptor = FIRST_FREE_DESCRIPTOR;

  const encodingOf = (options: FileOptions, ...known: string[]): BufferEncoding | undefined => {
    if (typeof options === 'string' || options == null) return options ?? undefined;
    const isPlain =
      typeof options === 'object' && Object.keys(options).every((key) => ['encoding', ...known].includes(key));
    return isPlain ? options.encoding : unusual();
  };
  const reopened = (path: unknown): InputPosition | number => {
    // These names lead to the descriptors, and a new descriptor would take the number of a closed one.
    if (![0, 1, 2].every((each) => open.has(each))) return unsupported('a descriptor that is not open');
    if (STDIN.includes(path)) return { position: 0 };
    if (path === '/dev/stderr') return 2;
    // Opening it again empties it, but for the prelude.
    return path === '/dev/stdout' && fake.hasPrelude ? 1 : unsupported();
  };
  const streamOf = (file: unknown): InputPosition | number =>
    typeof file === 'number' ? (open.get(file) ?? unsupported('a descriptor that is not open')) : reopened(file);
  const inputOf = (file: unknown): InputPosition => {
    const stream = streamOf(file);
    return typeof stream === 'number' ? unusual() : stream;
  };
  const write = (file: unknown, data: string | Uint8Array): number => {
    const stream = streamOf(file);
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    if (typeof stream !== 'number' || !isBytes(bytes)) return unusual();
    fake.write(stream, bytes);
    return bytes.length;
  };

  const readFileSync = bridge.adopting((file: unknown, options?: FileOptions): string | Buffer => {
    const encoding = encodingOf(options, 'flag');
    if (typeof options === 'object' && (options?.flag ?? 'r') !== 'r') unusual();
    if (typeof file === 'string' && !/^\/(dev|proc)\//.test(file)) return fs.readFileSync(file, encoding);
    const bytes = fake.read(inputOf(file));
    return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
  });
  const writeFileSync = (file: unknown, data: string | Uint8Array, options?: FileOptions): void =>
    void write(file, typeof data === 'string' ? Buffer.from(data, encodingOf(options)) : data);
  const later = (callback: () => void): unknown => fake.timer(setImmediate(callback), clearImmediate);
  const readFile = (file: unknown, options: FileOptions, done: (error: unknown, content?: unknown) => void): void =>
    void later(() => {
      let content: unknown;
      try {
        content = readFileSync(file, options);
      } catch (error) {
        return fake.ending ? undefined : done(error);
      }
      done(null, content);
    });

  return partial(fake, 'fs', fs, {
    readFileSync,
    writeFileSync,
    appendFileSync: writeFileSync,
    existsSync: (file: string) => fs.existsSync(file),
    openSync: (path: unknown, flags: unknown = 'r') => {
      const stream = reopened(path);
      if (!(typeof stream === 'number' ? ['w', 'a'] : ['r', 'rs']).includes(flags as string)) unusual();
      open.set(nextDescriptor, stream);
      return nextDescriptor++;
    },
    closeSync: (descriptor: unknown) => {
      if (!open.delete(descriptor)) unsupported('a descriptor that is not open');
      fake.closed.add(descriptor);
    },
    writeSync: (descriptor: unknown, data: string | Uint8Array, ...[offset, length, ...more]: unknown[]) => {
      if (typeof descriptor !== 'number' || more.some((each) => each != null)) return unusual();
      if (!isBytes(data)) return offset == null && length == null ? write(descriptor, data) : unusual();
      const start = offset ?? 0;
      if (!isWithin(start, data.length)) return unusual();
      const size = length ?? data.length - start;
      return isWithin(size, data.length - start) ? write(descriptor, data.subarray(start, start + size)) : unusual();
    },
    readSync: (descriptor: unknown, into: Uint8Array, ...rest: unknown[]) => {
      const [offset, length, position] = rest.length > 0 ? rest : [0, into?.length];
      const isPlain = typeof descriptor === 'number' && isBytes(into) && (position ?? -1) === -1;
      if (!isPlain || !isWithin(offset, into.length) || !isWithin(length, into.length - offset)) return unusual();
      return fake.read(inputOf(descriptor), length).copy(into, offset);
    },
    createReadStream: (path: unknown, options?: FileOptions) => {
      const descriptor = typeof options === 'object' ? options?.fd : undefined;
      if (descriptor === undefined && typeof path !== 'string') unusual();
      return fake.reader(inputOf(descriptor ?? path), { encoding: encodingOf(options, 'fd') });
    },
    readFile: (file: unknown, ...rest: unknown[]) => {
      const done = rest.pop();
      return typeof done === 'function' ? readFile(file, rest[0] as FileOptions, done as () => void) : unusual();
    },
    promises: partial(fake, 'fs.promises', fs.promises, {
      readFile: bridge.adopting(
        (path: unknown, options?: FileOptions) =>
          new Promise((resolve, reject) => {
            if (typeof path !== 'string') unusual();
            readFile(path, options, (error, content) => (error ? reject(error) : resolve(content)));
          }),
      ),
    }),
  });
}
