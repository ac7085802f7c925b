// The host's line to the harness. It holds on to what it needs, since a test or a submission may replace any of it.
import { fstatSync, readFileSync, writeSync } from 'node:fs';
import { Writable } from 'node:stream';
import type { SuiteNews, SuiteRequest } from './messages.ts';

const HEARTBEAT_MS = 100;
const [write, statOf, now] = [writeSync, fstatSync, performance.now.bind(performance)];
const { cpuUsage } = process;
const { rss } = process.memoryUsage;
const { stringify } = JSON;
const { setPrototypeOf } = Object;

/** All of stdin, so a submission that reads it finds nothing. */
export const request: SuiteRequest = JSON.parse(readFileSync(0, 'utf8'));

export function send(news: SuiteNews): void {
  const { user, system } = cpuUsage();
  const reading = { cpuMs: (user + system) / 1000, wallMs: now(), memoryKiB: rss() / 1024, printed: statOf(2).size };
  // With no prototype, a toJSON planted there has no say. The first newline ends whatever the submission wrote.
  write(1, `\n${request.token}${stringify(setPrototypeOf({ ...news, ...reading }, null))}\n`);
}

/** A stream's own `write` would queue a tick, which fake timers count as one of the solution's. */
function print(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  write(2, typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  const done = rest.at(-1);
  if (typeof done === 'function') void Promise.resolve().then(() => done());
  return true;
}

/** From here on, all that is printed goes to stderr, and silence means that some code will not let go. */
export function openLine(): void {
  for (const name of ['stdout', 'stderr']) {
    const stream = Object.assign(new Writable({ write: print }), { write: print });
    Object.defineProperty(process, name, { value: stream, configurable: true });
  }
  setInterval(() => send({ type: 'alive' }), HEARTBEAT_MS);
}
