import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { phrase, theOption } from '../model/phrase.ts';
import { clip } from '../model/text.ts';
import { parseTask, type Task } from './task.ts';

/** The extension sends to all of these, with no setting up. Each is also some other tool's. */
const PORTS = [10_043, 10_045, 10_042, 6174, 4244, 1327, 27_121];
const MOST_MIB = 16;
const PATIENCE_MS = 10_000;
const MOST_CONNECTIONS = 32;

export interface Listener {
  /** The sender is answered once this has ended. */
  onTask(task: Task): Promise<void>;
  onRefusal(reason: string): void;
}

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Any web page can post to the loopback address, but its browser then names it, or the host that it thinks this is. */
function requireExtension({
  method,
  headers: { origin, host = '', 'content-type': type = '' },
}: IncomingMessage): void {
  if (origin !== undefined && !/^[a-z-]+-extension:\/\//.test(origin))
    throw new Refusal(403, `It came from a web page, ${clip(origin, 80)}.`);
  if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(host))
    throw new Refusal(403, `It was meant for another host, ${clip(host, 80)}.`);
  if (method !== 'POST') throw new Refusal(405, 'It is no POST. Send a problem with Competitive Companion.');
  if (!/^application\/json\b/i.test(type)) throw new Refusal(415, 'Its Content-Type is not application/json.');
}

async function readBody(request: IncomingMessage): Promise<string> {
  const tooLarge = new Refusal(413, `It is larger than ${MOST_MIB} MiB.`);
  if (Number(request.headers['content-length']) > MOST_MIB * MIB) throw tooLarge;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MOST_MIB * MIB) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function bind(server: Server, wanted: number | undefined): Promise<void> {
  let failure: unknown;
  for (const port of wanted === undefined ? PORTS : [wanted]) {
    try {
      return void (await once(server.listen(port, '127.0.0.1'), 'listening'));
    } catch (error) {
      failure = error;
    }
  }
  throw new InputError(
    'conflict',
    `Cannot listen: ${messageOf(failure)}.`,
    phrase`Close the other tool, or give another ${theOption('port')} and add it to the extension's custom ports.`,
  );
}

/** Takes problems on the loopback address, one at a time, until it is closed. */
export async function serve(port: number | undefined, listener: Listener): Promise<{ port: number; close(): void }> {
  let turn: Promise<unknown> = Promise.resolve();
  const timing = { requestTimeout: PATIENCE_MS, headersTimeout: PATIENCE_MS, connectionsCheckingInterval: 1000 };
  const server = createServer(timing, async (request, response) => {
    try {
      requireExtension(request);
      const task = parseTask(await readBody(request));
      const saving = turn.then(() => listener.onTask(task));
      turn = saving.catch(() => {});
      await saving;
      response.writeHead(200, { Connection: 'close' }).end();
    } catch (error) {
      listener.onRefusal(messageOf(error));
      const status = error instanceof Refusal ? error.status : error instanceof InputError ? 400 : 500;
      const headers = { 'Content-Type': 'text/plain; charset=utf-8', Connection: 'close' };
      response.writeHead(status, headers).end(error instanceof Refusal ? `${error.message}\n` : undefined);
    }
  });
  server.maxConnections = MOST_CONNECTIONS;
  await bind(server, port);
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      setImmediate(() => server.closeAllConnections());
    },
  };
}
