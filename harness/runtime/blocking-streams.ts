// Node makes a pipe non-blocking once its stream is touched. After that a synchronous call on its descriptor throws
// EAGAIN where it should wait, and output piles up in memory. So here output always blocks, and input for such a call.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';

type Handle = { setBlocking?(isBlocking: boolean): void };

let input: Handle | undefined;

for (const name of ['stdin', 'stdout', 'stderr']) {
  const { get } = Object.getOwnPropertyDescriptor(process, name) ?? {};
  let stream: { _handle?: Handle } | undefined;
  const noting = (): unknown => {
    if (stream) return stream;
    stream = get?.call(process);
    if (name === 'stdin') input = stream?._handle;
    else stream?._handle?.setBlocking?.(true);
    return stream;
  };
  // In a worker, the streams are not the descriptors.
  if (get && isMainThread) Object.defineProperty(process, name, { get: noting });
}

for (const name of ['readSync', 'readFileSync'] as const) {
  const original = fs[name] as (...args: unknown[]) => unknown;
  const blocking = (...args: unknown[]): unknown => {
    const handle = args[0] === 0 ? input : undefined;
    handle?.setBlocking?.(true);
    try {
      return original(...args);
    } finally {
      handle?.setBlocking?.(false);
    }
  };
  Object.assign(fs, { [name]: blocking });
}
syncBuiltinESMExports();
