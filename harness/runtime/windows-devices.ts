// Windows has no /dev/stdin, /dev/stdout or /dev/stderr. Here fs takes those names for the descriptors themselves.
import fs from 'node:fs';
import { promisify } from 'node:util';

type AnyFunction = (...args: unknown[]) => unknown;

const DEVICES = new Map<unknown, number>(
  ['stdin', 'stdout', 'stderr'].flatMap((name, fd) =>
    [`/dev/${name}`, `/dev/fd/${fd}`, `/proc/self/fd/${fd}`].map((path): [string, number] => [path, fd]),
  ),
);

function divert(
  owner: object,
  name: string,
  instead: (fd: number, rest: unknown[], original: AnyFunction) => unknown,
): void {
  const original = (owner as Record<string, AnyFunction>)[name] as AnyFunction;
  const patched: AnyFunction = (file, ...rest) => {
    const fd = DEVICES.get(file);
    return fd === undefined ? original(file, ...rest) : instead(fd, rest, original);
  };
  Object.assign(owner, { [name]: Object.assign(patched, original) });
}

/** Node makes a FileHandle only from a path. */
function handleOn(fd: number): object {
  const bound = (call: unknown) => {
    const promised = promisify(call as AnyFunction) as (...args: unknown[]) => Promise<unknown>;
    return (...args: unknown[]) => promised(fd, ...args);
  };
  const createReadStream = (options?: object): fs.ReadStream =>
    fs.createReadStream('', { ...options, fd, autoClose: false });
  const close = async (): Promise<void> => {};
  return {
    fd,
    close,
    [Symbol.asyncDispose]: close,
    createReadStream,
    read: bound(fs.read),
    readFile: bound(fs.readFile),
    stat: bound(fs.fstat),
    write: bound(fs.write),
    writeFile: bound(fs.writeFile),
    appendFile: bound(fs.writeFile),
    createWriteStream: (options?: object) => fs.createWriteStream('', { ...options, fd }),
    readLines: (options?: object) =>
      process
        .getBuiltinModule('node:readline')
        .createInterface({ input: createReadStream(options), crlfDelay: Number.POSITIVE_INFINITY }),
  };
}

export function provideDevices(): void {
  for (const name of ['readFile', 'writeFile', 'appendFile'] as const) {
    for (const each of [name, `${name}Sync`]) divert(fs, each, (fd, rest, original) => original(fd, ...rest));
    divert(fs.promises, name, (fd, rest) => (promisify(fs[name] as AnyFunction) as AnyFunction)(fd, ...rest));
  }
  // Streams open and close through these.
  divert(fs, 'openSync', (fd) => fd);
  divert(fs, 'open', (fd, rest) => process.nextTick(rest.at(-1) as AnyFunction, null, fd));
  divert(fs.promises, 'open', async (fd) => handleOn(fd));
  divert(fs, 'existsSync', () => true);
  divert(fs, 'statSync', (fd, [options]) => fs.fstatSync(fd, options as fs.StatOptions));
  // What was opened is the stream itself and no copy, so closing it must leave it open.
  const { close, closeSync } = fs;
  const isStandard = (fd: number): boolean => fd === 0 || fd === 1 || fd === 2;
  Object.assign(fs, {
    closeSync: (fd: number) => (isStandard(fd) ? undefined : closeSync(fd)),
    close: (fd: number, done?: fs.NoParamCallback) =>
      isStandard(fd) ? done && process.nextTick(done, null) : close(fd, done),
  });
}
