// Lines on stdin and stdout, read and written without the event loop. A service's lines are JSON.
import { readSync, writeSync } from 'node:fs';

const NEWLINE = 10;
const chunk = Buffer.allocUnsafeSlow(1 << 16);
let unread = chunk.subarray(0, 0);

/** Blocks until there is a line. Nothing at the end of the input. */
export function readLine(): string | undefined {
  const parts: Buffer[] = [];
  while (!unread.includes(NEWLINE)) {
    parts.push(Buffer.from(unread));
    unread = chunk.subarray(0, readSync(0, chunk));
    if (unread.length === 0) return Buffer.concat(parts).toString() || undefined;
  }
  const end = unread.indexOf(NEWLINE);
  const line = Buffer.concat([...parts, unread.subarray(0, end)]);
  unread = unread.subarray(end + 1);
  return line.toString();
}

export function writeLine(line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}

/** Ends the process when the harness has no more requests. */
export function receive<Request>(): Request {
  return JSON.parse(readLine() ?? process.exit(0));
}

export function reply<Reply>(message: Reply): void {
  writeLine(JSON.stringify(message));
}
