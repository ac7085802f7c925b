// How the hooks of the JavaScript runners report. It takes what it needs first, since tests fake timers, files and more.
import { createHmac } from 'node:crypto';
import { openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CodeCache } from './code-cache.ts';
import type { RunnerPlan, TestEvent, TestFailure, TestName } from './messages.ts';

const MOST_PRINTED = 4000;
const [write, stringify, sign] = [writeSync, JSON.stringify, createHmac];
const [cpuUsage, now] = [process.cpuUsage.bind(process), process.hrtime.bigint];
const exit = (process as unknown as { reallyExit(code: number): never }).reallyExit.bind(process);

const keyOf = ({ file, titles, nth }: TestName): string => stringify([file, titles, nth]);

function readClock(): { cpuMs: number; wallMs: number } {
  const { user, system } = cpuUsage();
  return { cpuMs: (user + system) / 1000, wallMs: Number(now()) / 1e6 };
}

/** Gives each test its name. Call it once for each, in the order of the file. */
export function namer(): (file: string, titles: string[]) => TestName {
  const counts = new Map<string, number>();
  return (file, titles) => {
    const key = stringify([file, titles]);
    const nth = counts.get(key) ?? 0;
    counts.set(key, nth + 1);
    return { file, titles, nth };
  };
}

export class Progress {
  readonly root: string;
  readonly runsSkipped: boolean;
  readonly codeCache: CodeCache;
  readonly #key: string;
  readonly #log: number;
  readonly #omitted: Set<string>;
  readonly #omittedFiles: Set<string>;
  readonly #name = namer();
  readonly #starts = new Map<string, ReturnType<typeof readClock>>();
  #running: TestName | undefined;
  #printed = '';

  /** `isShared` says that a later process will need the plan too. */
  constructor(isShared = false) {
    const file = process.env.TILTYARD_PLAN as string;
    const plan: RunnerPlan = JSON.parse(readFileSync(file, 'utf8'));
    if (!isShared) rmSync(file);
    // A test that forks would pass the hook on.
    if (!isShared) process.execArgv = process.execArgv.filter((flag) => !flag.includes(__dirname));
    this.root = plan.root;
    this.runsSkipped = plan.runsSkipped;
    this.codeCache = new CodeCache(plan);
    this.#key = plan.key;
    this.#log = openSync(plan.log, 'a');
    this.#omitted = new Set(plan.omitted.map(keyOf));
    this.#omittedFiles = new Set(plan.omittedFiles);
    if (process.env.TILTYARD_FAILED_STEP) this.send({ type: 'stray', what: 'step' });
    for (const stream of [process.stdout, process.stderr]) {
      const original = stream.write.bind(stream) as (...args: unknown[]) => boolean;
      stream.write = (chunk: unknown, ...rest: unknown[]) => {
        this.#printed = (this.#printed + String(chunk)).slice(-MOST_PRINTED);
        return original(chunk, ...rest);
      };
    }
  }

  send(event: TestEvent): void {
    const text = stringify(event);
    write(this.#log, `${sign('sha256', this.#key).update(text).digest('hex')} ${text}\n`);
  }

  /** The key of a file, from its path or its URL. */
  fileOf(path: string): string {
    const whole = path.startsWith('file:') ? fileURLToPath(path) : resolve(path);
    return relative(this.root, whole).replaceAll(sep, '/');
  }

  load(path: string): void {
    this.send({ type: 'load', file: this.fileOf(path) });
  }

  broken(path: string | undefined, failure: TestFailure): void {
    this.send({ type: 'broken', file: path && this.fileOf(path), failure });
  }

  declare(path: string, titles: string[], isSkipped: boolean): TestName {
    const test = this.#name(this.fileOf(path), titles);
    this.send({ type: 'declare', test, isSkipped });
    return test;
  }

  /** For a test that turns out to be left out by the files or the settings. */
  leaveOut(test: TestName): void {
    this.send({ type: 'declare', test, isSkipped: true });
  }

  isOmitted(test: TestName): boolean {
    return this.#omittedFiles.has(test.file) || this.#omitted.has(keyOf(test));
  }

  start(test: TestName, timeoutMs?: number): void {
    this.#running = test;
    this.#starts.set(keyOf(test), readClock());
    this.send({ type: 'start', test, timeoutMs });
  }

  /** With no failure, it passed. */
  end(test: TestName, failure?: TestFailure | 'skipped'): void {
    if (this.isOmitted(test)) return;
    const [start, end] = [this.#starts.get(keyOf(test)), readClock()];
    const used = start && { cpuMs: end.cpuMs - start.cpuMs, wallMs: end.wallMs - start.wallMs };
    const printed = start && failure ? this.#printed : undefined;
    if (this.#starts.delete(keyOf(test))) this.#printed = '';
    if (failure === 'skipped') this.send({ type: 'result', test, status: 'skipped' });
    else this.send({ type: 'result', test, status: failure ? 'failed' : 'passed', failure, printed, ...used });
  }

  suspect(): void {
    this.send({ type: 'suspect', test: this.#running });
  }

  /** A server or a timer that a test left behind must not keep the process up. */
  done(): never {
    this.codeCache.save();
    this.send({ type: 'done' });
    return exit(0);
  }
}
