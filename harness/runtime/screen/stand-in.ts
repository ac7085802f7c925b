// What a program sees in place of its own process, for one input. Nothing here outlives that input.
import { EventEmitter } from 'node:events';
import { Readable, Writable } from 'node:stream';

const CHUNK_BYTES = 65_536;

/** Thrown to unwind a program that has ended, as process.exit() would. */
export const UNWIND: object = Object.freeze({});

export interface Ending {
  status: 'clean' | 'crash' | 'flood' | 'unsupported';
  /** The stack of a crash, or what is not supported. */
  detail?: string;
}

export class StandIn {
  readonly input: Buffer;
  readonly process: EventEmitter & { exitCode?: number | string };
  ending: Ending | undefined;
  #position = 0;
  #bytesLeft: number;
  #isExiting = false;
  readonly #output: (string | Uint8Array)[] = [];
  readonly #cancellations: (() => void)[] = [];

  constructor(input: string, argv: string[], outputBytes: number) {
    this.input = Buffer.from(input);
    this.#bytesLeft = outputBytes;
    const { platform, arch, version, pid, execPath } = process;
    this.process = Object.assign(new EventEmitter(), {
      argv,
      env: { LANG: process.env.LANG, ONLINE_JUDGE: process.env.ONLINE_JUDGE },
      platform,
      arch,
      version,
      pid,
      execPath,
      versions: { ...process.versions },
      cwd: () => process.cwd(),
      uptime: () => process.uptime(),
      cpuUsage: (since?: NodeJS.CpuUsage) => process.cpuUsage(since),
      memoryUsage: () => process.memoryUsage(),
      hrtime: Object.assign((since?: [number, number]) => process.hrtime(since), { bigint: process.hrtime.bigint }),
      nextTick: (callback: () => void, ...args: unknown[]) => process.nextTick(callback, ...args),
      exit: (code?: number) => {
        this.exit(code);
        throw UNWIND;
      },
    });
    defineLazily(this.process, 'stdin', () => Object.assign(this.reader(), { fd: 0 }));
    defineLazily(this.process, 'stdout', () => this.writer(1));
    defineLazily(this.process, 'stderr', () => this.writer(2));
  }

  get stdout(): string {
    if (this.#output.every((part) => typeof part === 'string')) return this.#output.join('');
    return Buffer.concat(this.#output.map((part) => Buffer.from(part))).toString();
  }

  read(most: number = this.input.length): Buffer {
    const bytes = this.input.subarray(this.#position, this.#position + most);
    this.#position += bytes.length;
    return bytes;
  }

  /** Chunks arrive as a file's do: of the same size, and each in a later turn of the event loop. */
  reader(encoding?: BufferEncoding): Readable {
    const deliver = (): void => {
      const bytes = this.read(CHUNK_BYTES);
      stream.push(bytes.length > 0 ? bytes : null);
    };
    const stream = new Readable({ encoding, read: () => void this.timer(setImmediate(deliver), clearImmediate) });
    return stream;
  }

  write(descriptor: number, data: string | Uint8Array): void {
    if (this.ending) return;
    if (descriptor === 1) this.#output.push(typeof data === 'string' ? data : Buffer.from(data));
    this.#bytesLeft -= data.length;
    if (this.#bytesLeft < 0) this.abandon({ status: 'flood' });
  }

  writer(fd: number): Writable {
    const write = (chunk: Buffer, _: unknown, done: () => void): void => {
      this.write(fd, chunk);
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  }

  timer<Timer>(timer: Timer, clear: (timer: Timer) => void): Timer {
    if (this.ending) clear(timer);
    else this.#cancellations.push(() => clear(timer));
    return timer;
  }

  exit(code?: number): void {
    this.process.exitCode = code ?? this.process.exitCode;
    if (!this.#isExiting) {
      this.#isExiting = true;
      this.process.emit('exit', Number(this.process.exitCode ?? 0));
    }
    this.end({ status: Number(this.process.exitCode ?? 0) === 0 ? 'clean' : 'crash' });
  }

  end(ending: Ending): void {
    this.ending ??= ending;
    for (const cancel of this.#cancellations.splice(0)) cancel();
  }

  abandon(ending: Ending): never {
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
