// The one way of talking to a long-lived sandboxed child. runtime/channel.ts is the other end, for those on Node.
import { createInterface } from 'node:readline';
import { quietly } from '../system/quietly.ts';
import type { Job } from './execute.ts';
import { PrivateFiles, readTail } from './private-files.ts';
import { type Child, FOREVER_MS, type Sandbox, type Usage } from './sandbox.ts';

/** The service ended, or was ended for its silence, before it replied. */
export class ServiceEnded extends Error {
  readonly usage: Usage | undefined;
  readonly stderr: string;

  constructor(usage: Usage | undefined, stderr: string) {
    super(usage ? `ended with ${usage.signal ?? `exit code ${usage.exitCode}`}` : 'did not finish in time');
    this.usage = usage;
    this.stderr = stderr;
  }
}

function replyIn<Reply>(line: string): Reply | undefined {
  return line.endsWith('}') ? quietly(() => JSON.parse(line)) : undefined;
}

/** One life of a service. */
class ServiceProcess<Request, Reply> {
  readonly #stopper = new AbortController();
  readonly #child: Child;
  readonly #lines: AsyncIterator<string>;
  readonly #ended: Promise<unknown>;
  readonly #signal: AbortSignal | undefined;
  #unsent = '';

  constructor(sandbox: Sandbox, { command, limits, signal }: Job) {
    signal?.throwIfAborted();
    const files = new PrivateFiles();
    const stderr = files.empty();
    const stop = (): void => this.#stopper.abort();
    this.#signal = signal;
    signal?.addEventListener('abort', stop);
    this.#child = sandbox.launch({
      command,
      limits: { ...limits, cpuMs: FOREVER_MS, wallMs: FOREVER_MS },
      stdio: ['pipe', 'pipe', stderr],
      scratch: files.scratch,
      signal: this.#stopper.signal,
    });
    this.#lines = createInterface(this.#child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
    this.#ended = this.#child.ended
      .then((usage) => new ServiceEnded(usage, readTail(stderr)))
      .catch((error: unknown) => error)
      .finally(() => {
        signal?.removeEventListener('abort', stop);
        files.dispose();
      });
  }

  send(request: Request): void {
    // Requests made in the same turn go in one write, which spares the service a wake-up for each.
    if (this.#unsent === '') setImmediate(() => this.#flush());
    this.#unsent += `${JSON.stringify(request)}\n`;
  }

  async receive(timeoutMs: number): Promise<Reply> {
    const timer = setTimeout(() => this.#stopper.abort(), timeoutMs);
    const line = await this.#lines.next().catch(() => undefined);
    const reply = line?.done === false ? replyIn<Reply>(line.value) : undefined;
    // The timer is still needed here: a service that printed a stray line may never end by itself.
    const ending = reply ? undefined : await this.#ended;
    clearTimeout(timer);
    if (reply) return reply;
    this.#signal?.throwIfAborted();
    throw this.#stopper.signal.aborted ? new ServiceEnded(undefined, '') : ending;
  }

  #flush(): void {
    this.#child.stdin?.write(this.#unsent);
    this.#unsent = '';
  }

  async stop(): Promise<void> {
    this.#stopper.abort();
    await this.#ended;
  }
}

/**
 * A long-lived sandboxed program that reads lines of JSON and writes lines of JSON. It starts at the first request, and
 * again at the first one after it has ended. Requests may overlap, and are answered in order. Each reply has
 * `timeoutMs` from the one before it. If the process ends, all that are open reject with `ServiceEnded`.
 */
export class Service<Request, Reply> {
  readonly #sandbox: Sandbox;
  readonly #job: Job;
  #process: ServiceProcess<Request, Reply> | undefined;
  #lastAnswered: Promise<unknown> = Promise.resolve();

  constructor(sandbox: Sandbox, job: Job) {
    this.#sandbox = sandbox;
    this.#job = job;
  }

  ask(request: Request, timeoutMs: number): Promise<Reply> {
    return this.#exchange(request, (child) => child.receive(timeoutMs));
  }

  /** For a request that has several replies. `take` says whether another is to come. */
  askForSeveral(request: Request, timeoutMs: number, take: (reply: Reply) => boolean): Promise<void> {
    return this.#exchange(request, async (child) => {
      for (let isMore = true; isMore; ) isMore = take(await child.receive(timeoutMs));
    });
  }

  async stop(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    await child?.stop();
  }

  async #exchange<T>(request: Request, read: (child: ServiceProcess<Request, Reply>) => Promise<T>): Promise<T> {
    this.#process ??= new ServiceProcess(this.#sandbox, this.#job);
    const child = this.#process;
    child.send(request);
    const answer = this.#lastAnswered.then(() => read(child));
    this.#lastAnswered = answer.catch(() => {
      if (this.#process === child) this.#process = undefined;
    });
    return answer;
  }
}

/** For `catch`, where the end of a service is an answer like any other. */
export function nothingIfEnded(error: unknown): undefined {
  if (!(error instanceof ServiceEnded)) throw error;
  return undefined;
}
