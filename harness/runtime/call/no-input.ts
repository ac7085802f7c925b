// Standard input is for the call, or for the driver. Code that a solution's file runs by itself must not use it up.
import { Readable } from 'node:stream';
import type { Functions } from './divert.ts';

const STDIN: unknown[] = [0, '/dev/stdin', '/dev/fd/0', '/proc/self/fd/0'];

/**
 * Hides the input from process.stdin and this copy of fs, until what it returns is called. What would be told of the
 * input later never is, so that no handler starts in the middle of the case, unless the file may be awaiting its end.
 */
export function withholdInput(fs: Functions, mayAwaitEnd: boolean): () => void {
  let isWithheld = true;
  const empty = new Readable({ read: () => mayAwaitEnd && empty.push(null) });
  const nothingAs = (options: unknown): string | Buffer =>
    typeof options === 'string' || Object(options).encoding ? '' : Buffer.alloc(0);
  const readers: Functions = {
    readFileSync: nothingAs,
    readSync: () => 0,
    readFile: (...rest) => mayAwaitEnd && (rest.at(-1) as Functions[string])(null, nothingAs(rest[0])),
    createReadStream: () => empty,
  };
  for (const [name, readNothing] of Object.entries(readers)) {
    const read = fs[name] as Functions[string];
    fs[name] = (file, ...rest) => (isWithheld && STDIN.includes(file) ? readNothing(...rest) : read(file, ...rest));
  }
  const real = Object.getOwnPropertyDescriptor(process, 'stdin') as PropertyDescriptor;
  Object.defineProperty(process, 'stdin', { value: Object.assign(empty, { fd: 0 }) });
  return () => {
    isWithheld = false;
    Object.defineProperty(process, 'stdin', real);
  };
}
