// One process of a runner, followed event by event, and stopped where a test takes too long.
import { createHmac, randomUUID } from 'node:crypto';
import { type Course, keyOfTest } from '../../course/suite.ts';
import { type Limits, MIB, wallLimitMs } from '../../model/limits.ts';
import type { TestEvent, TestFailure, TestName } from '../../runtime/runners/messages.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { type Clock, observe } from '../../sandbox/observe.ts';
import { FOREVER_MS } from '../../sandbox/sandbox.ts';
import type { Machine } from '../machine.ts';
import type { Equipment } from './equipment.ts';
import { type Contents, layOut } from './layout.ts';

/** A test may turn its runner's timeout off. */
const LONGEST_WAIT_MS = 600_000;
/** For the runner to say that its own timeout has passed. */
const GRACE_MS = 2000;
const STACK_KIB = 8192;

export type Reported = Extract<TestEvent, { type: 'result' }>;

/** With no test, it is loading a file, or running hooks. With no file either, it is starting. */
export interface Stage {
  file?: string;
  test?: TestName;
  isLoading?: boolean;
}

export interface SessionSetup extends Omit<Contents, 'plan'> {
  plan: Omit<Contents['plan'], 'key'>;
  limits: Omit<Limits, 'timeMs'>;
  /** The CPU time after which a stage is stopped, and the time limit that its wait on the clock goes by. */
  allowance(stage: Stage): { cpuMs: number; timeMs: number };
  /** The process may last as long as this many stages could. A submission can make new ones without end, by retries for one. */
  mostStages?: number;
  stopsAtFailure?: boolean;
}

export class Session {
  readonly declared = new Map<string, { test: TestName; isSkipped: boolean }>();
  readonly results = new Map<string, Reported>();
  /** Each test's first failure, even if it passed when it was tried again. */
  readonly failed = new Map<string, Reported>();
  /** By file, or by the empty key where nothing loaded. */
  readonly broken = new Map<string, TestFailure>();
  /** Tests that started, and whose own process ended while the runner's went on. */
  readonly abandoned = new Map<string, TestName>();
  /** The keys of tests, or the empty one. */
  readonly suspects = new Set<string>();
  readonly strays = new Set<'step' | 'error'>();
  stage: Stage = {};
  /** What the last stage had used, and what for, if it was stopped. */
  used: Clock = { cpuMs: 0, wallMs: 0 };
  stoppedFor: 'cpu' | 'wall' | undefined;
  /** The most CPU time that passed outside any test. */
  longestLoadMs = 0;
  isDone = false;
  /** It was stopped for having lasted longer than all of its stages may. */
  isEndless = false;
  /** The course's folder, as its process saw it. */
  root = '';
  run!: Execution;
  #since: Clock = { cpuMs: 0, wallMs: 0 };
  #timeoutMs = 0;
  #longestPatienceMs = 0;

  static async of(machine: Machine, course: Course, equipment: Equipment, order: SessionSetup): Promise<Session> {
    const [session, key, { sandbox, signal }] = [new Session(), randomUUID(), machine];
    const limits = {
      cpuMs: FOREVER_MS,
      wallMs: FOREVER_MS,
      stackKiB: Math.min(STACK_KIB, sandbox.maxStackKiB),
      memoryKiB: order.limits.memoryMiB * 1024,
      outputBytes: Math.floor(order.limits.outputMiB * MIB),
    };
    const isSigned = (line: string): boolean =>
      createHmac('sha256', key).update(line.slice(65)).digest('hex') === line.slice(0, 64);
    session.run = await observe(
      sandbox,
      (scratch) => {
        const job = layOut(scratch, course, equipment, { ...order, plan: { ...order.plan, key } });
        session.root = job.root;
        return { ...job, limits, signal };
      },
      (lines, clock) => {
        for (const line of lines)
          if (!session.isDone && isSigned(line)) session.#hear(JSON.parse(line.slice(65)), clock);
        if (order.stopsAtFailure && session.failed.size + session.broken.size > 0) return false;
        return !session.isDone && session.#isInTime(clock, order, machine.crowding);
      },
    );
    return session;
  }

  #enter(stage: Stage, clock: Clock): void {
    if (!this.stage.test) this.longestLoadMs = Math.max(this.longestLoadMs, clock.cpuMs - this.#since.cpuMs);
    [this.stage, this.#since] = [stage, clock];
  }

  #hear(event: TestEvent, clock: Clock): void {
    if (event.type === 'load') this.#enter({ file: event.file, isLoading: true }, clock);
    if (event.type === 'broken' && !this.broken.has(event.file ?? '')) this.broken.set(event.file ?? '', event.failure);
    if (event.type === 'declare') {
      this.declared.set(keyOfTest(event.test), event);
      if (this.stage.isLoading) this.#enter({ file: this.stage.file }, clock);
    }
    if (event.type === 'start') {
      this.results.delete(keyOfTest(event.test));
      this.abandoned.set(keyOfTest(event.test), event.test);
      this.#timeoutMs = event.timeoutMs ?? 0;
      this.#enter({ file: event.test.file, test: event.test }, clock);
    }
    if (event.type === 'result') {
      const key = keyOfTest(event.test);
      const earlier = this.results.get(key);
      if (event.status === 'failed' && !this.failed.has(key)) this.failed.set(key, event);
      if (event.status === 'failed' || !earlier || earlier.status === 'skipped')
        this.results.set(key, { ...earlier, ...event });
      if (this.abandoned.delete(key)) this.#enter({ file: event.test.file }, clock);
    }
    if (event.type === 'suspect') this.suspects.add(event.test ? keyOfTest(event.test) : '');
    if (event.type === 'stray') this.strays.add(event.what);
    if (event.type === 'done') {
      this.#enter({}, clock);
      this.isDone = true;
    }
  }

  #isInTime(
    { cpuMs, wallMs }: Clock,
    { allowance, mostStages = Number.POSITIVE_INFINITY }: SessionSetup,
    crowding: number,
  ): boolean {
    if (this.stoppedFor) return false;
    this.used = { cpuMs: cpuMs - this.#since.cpuMs, wallMs: wallMs - this.#since.wallMs };
    const allowed = allowance(this.stage);
    const patience = Math.max(
      wallLimitMs(allowed.timeMs) * crowding,
      Math.min(this.#timeoutMs, LONGEST_WAIT_MS) + GRACE_MS,
    );
    this.#longestPatienceMs = Math.max(this.#longestPatienceMs, patience);
    this.isEndless = wallMs > mostStages * this.#longestPatienceMs;
    if (this.used.cpuMs > allowed.cpuMs) this.stoppedFor = 'cpu';
    else if (this.used.wallMs > patience || this.isEndless) this.stoppedFor = 'wall';
    return !this.stoppedFor;
  }
}
