// Node makes a pipe non-blocking once process.stdin or process.stdout is touched. After that a synchronous call on its
// descriptor throws EAGAIN where it should wait, so here it blocks for the length of the call.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';

type Handle = { setBlocking?(isBlocking: boolean): void };

const streams = new Map<unknown, { _handle?: Handle }>();

for (const [descriptor, name] of ['stdin', 'stdout'].entries()) {
  const { get } = Object.getOwnPropertyDescriptor(process, name) ?? {};
  const noting = (): unknown => streams.set(descriptor, get?.call(process)).get(descriptor);
  // In a worker, the streams are not the descriptors.
  if (get && isMainThread) Object.defineProperty(process, name, { get: noting });
}

for (const name of ['readSync', 'readFileSync', 'writeSync', 'writeFileSync'] as const) {
  const original = fs[name] as (...args: unknown[]) => unknown;
  const blocking = (...args: unknown[]): unknown => {
    const handle = streams.get(args[0])?._handle;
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
