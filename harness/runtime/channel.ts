// A service's side of the conversation with the harness: lines of JSON on stdin and stdout.
import { readSync, writeSync } from 'node:fs';

const NEWLINE = 10;
const chunk = Buffer.allocUnsafeSlow(1 << 16);
let unread = chunk.subarray(0, 0);

/** Blocks until the next request. Ends the process when the harness has no more. */
export function receive<Request>(): Request {
  const parts: Buffer[] = [];
  while (!unread.includes(NEWLINE)) {
    parts.push(Buffer.from(unread));
    unread = chunk.subarray(0, readSync(0, chunk));
    if (unread.length === 0) process.exit(0);
  }
  const end = unread.indexOf(NEWLINE);
  const line = Buffer.concat([...parts, unread.subarray(0, end)]);
  unread = unread.subarray(end + 1);
  return JSON.parse(line.toString());
}

export function reply<Reply>(message: Reply): void {
  const bytes = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}
