// What a program sees in place of its own process, for one input. Nothing here outlives that input.
import { EventEmitter } from 'node:events';
import { Readable, type ReadableOptions, Writable } from 'node:stream';
import { partial } from './partial.ts';

const CHUNK_BYTES = 65_536;
/** About what the clock says as a program's first line runs. */
const START_MS = 30;

/** Thrown to unwind a program that has ended, as process.exit() would. */
export const UNWIND: object = Object.freeze({});

export interface ScreenEnding {
  status: 'clean' | 'crash' | 'flood' | 'unsupported';
  /** The stack of a crash, or what is not supported. */
  detail?: string;
}

/** How far one opening of the input has been read. */
export interface InputPosition {
  position: number;
}

export class FakeProcess {
  readonly input: Buffer;
  readonly process: EventEmitter & { argv: string[]; exitCode?: number | string };
  readonly performance: { now(): number };
  /** Of descriptor 0. */
  readonly cursor: InputPosition = { position: 0 };
  readonly closed = new Set<unknown>();
  /** The streams that the program has asked for, by descriptor. */
  readonly writers = new Map<number, Writable>();
  /** Whether a process of its own would load prelude.ts for /dev/stdout. */
  hasPrelude = false;
  timersStarted = 0;
  ending: ScreenEnding | undefined;
  #bytesLeft: number;
  #isExiting = false;
  readonly #output: (string | Uint8Array)[] = [];
  readonly #cancellations: (() => void)[] = [];

  constructor(input: string, argv: string[], outputBytes: number) {
    this.input = Buffer.from(input);
    this.#bytesLeft = outputBytes;
    const origin = performance.now() - START_MS;
    this.performance = partial(this, 'performance', performance, { now: () => performance.now() - origin });
    const { platform, arch, version, pid, execPath } = process;
    this.process = Object.assign(new EventEmitter(), {
      argv,
      exitCode: undefined,
      env: { LANG: process.env.LANG, ONLINE_JUDGE: process.env.ONLINE_JUDGE },
      platform,
      arch,
      version,
      pid,
      execPath,
      versions: { ...process.versions },
      cwd: () => process.cwd(),
      uptime: () => this.performance.now() / 1000,
      cpuUsage: (since?: NodeJS.CpuUsage) => process.cpuUsage(since),
      memoryUsage: () => process.memoryUsage(),
      hrtime: Object.assign((since?: [number, number]) => process.hrtime(since), { bigint: process.hrtime.bigint }),
      nextTick: (callback: () => void, ...args: unknown[]) => process.nextTick(callback, ...args),
      exit: (code?: number) => {
        this.exit(code);
        throw UNWIND;
      },
    });
    // Node never closes its stdin, so there is no 'close' event.
    defineLazily(this.process, 'stdin', () =>
      Object.assign(this.reader(this.cursor, { autoDestroy: false }), { fd: 0 }),
    );
    defineLazily(this.process, 'stdout', () => this.writer(1));
    defineLazily(this.process, 'stderr', () => this.writer(2));
    partial(this, 'process', process, this.process);
  }

  get stdout(): string {
    if (this.#output.every((part) => typeof part === 'string')) return this.#output.join('');
    return Buffer.concat(this.#output.map((part) => Buffer.from(part))).toString();
  }

  read(cursor: InputPosition, most: number = this.input.length): Buffer {
    if (cursor === this.cursor) this.#requireOpen(0);
    const bytes = this.input.subarray(cursor.position, cursor.position + most);
    cursor.position += bytes.length;
    return bytes;
  }

  /** Chunks arrive as a file's do: of the same size, and each in a later turn of the event loop. */
  reader(cursor: InputPosition, options: ReadableOptions): Readable {
    const deliver = (): void => {
      const bytes = this.read(cursor, CHUNK_BYTES);
      stream.push(bytes.length > 0 ? bytes : null);
    };
    const stream = new Readable({
      ...options,
      highWaterMark: CHUNK_BYTES,
      read: () => void this.timer(setImmediate(deliver), clearImmediate),
    });
    return stream;
  }

  write(descriptor: number, data: string | Uint8Array): void {
    if (this.ending) return;
    this.#requireOpen(descriptor);
    if (descriptor === 1) this.#output.push(typeof data === 'string' ? data : Buffer.from(data));
    this.#bytesLeft -= Buffer.byteLength(data);
    if (this.#bytesLeft < 0) this.abandon({ status: 'flood' });
  }

  writer(fd: number): Writable {
    const write = (chunk: Buffer, _: unknown, done: () => void): void => {
      this.write(fd, chunk);
      done();
    };
    const writer = Object.assign(new Writable({ write }), { fd });
    this.writers.set(fd, writer);
    return writer;
  }

  /** As console does it: through the stream, which the program may have corked, patched or ended. */
  print(descriptor: number, text: string): void {
    const writer = this.writers.get(descriptor);
    if (writer?.writableEnded || writer?.destroyed)
      this.abandon({ status: 'unsupported', detail: 'a stream that it has ended' });
    if (writer) writer.write(text);
    else this.write(descriptor, text);
  }

  #requireOpen(descriptor: number): void {
    if (this.closed.has(descriptor)) this.abandon({ status: 'unsupported', detail: 'a descriptor that is not open' });
  }

  timer<Timer>(timer: Timer, clear: (timer: Timer) => void): Timer {
    this.timersStarted++;
    if (this.ending) clear(timer);
    else this.#cancellations.push(() => clear(timer));
    return timer;
  }

  exit(code?: number): void {
    this.process.exitCode = code ?? this.process.exitCode;
    // Which of these Node refuses depends on its version.
    if (!Number.isInteger(this.process.exitCode ?? 0))
      this.abandon({ status: 'unsupported', detail: 'an exit code that is not a whole number' });
    if (!this.#isExiting) {
      this.#isExiting = true;
      this.process.emit('exit', Number(this.process.exitCode ?? 0));
    }
    this.end({ status: Number(this.process.exitCode ?? 0) === 0 ? 'clean' : 'crash' });
  }

  end(ending: ScreenEnding): void {
    this.ending ??= ending;
    for (const cancel of this.#cancellations.splice(0)) cancel();
  }

  abandon(ending: ScreenEnding): never {
    this.end(ending);
    throw UNWIND;
  }
}

function defineLazily(target: object, name: string, make: () => unknown): void {
  const set = (value: unknown): void => void Object.defineProperty(target, name, { value, writable: true });
  const get = (): unknown => {
    set(make());
    return Reflect.get(target, name);
  };
  Object.defineProperty(target, name, { get, set, configurable: true, enumerable: true });
}
