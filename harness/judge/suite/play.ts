// Runs tests in as few processes as they allow. One that loops or crashes ends its process, and a new one goes on without it.
import type { SourceFile } from '../../compile/source.ts';
import { type Course, keyOfTest, type TeacherFile } from '../../course/suite.ts';
import type { Limits } from '../../model/limits.ts';
import type { TestFailure, TestName } from '../../runtime/runners/messages.ts';
import type { Machine } from '../machine.ts';
import type { Equipment } from './equipment.ts';
import { type Reported, Session, type SessionSetup } from './session.ts';

/** For a runner that does not say beforehand how many tests it has. */
const MOST_BLIND_PROCESSES = 100;

/** What became of a test, and in which process. With neither a result nor a failure, it ended that process or never ran. */
export interface TestEnding {
  session: Session;
  result?: Reported;
  /** Its file did not load. */
  failure?: TestFailure;
  isFatal?: boolean;
}

export interface TestRunSetup {
  machine: Machine;
  course: Course;
  equipment: Equipment;
  teachers: TeacherFile[];
  submitted: SourceFile[];
  limits: Omit<Limits, 'timeMs'>;
  allowance: SessionSetup['allowance'];
  /** Called when a stage has been stopped for its time. */
  onOverrun?(session: Session): void;
  isAlone?: boolean;
}

export class TestRun {
  /** By the test's key. */
  readonly fates = new Map<string, TestEnding>();
  /** By file: it did not load, or ended the process as it loaded. The empty key is for all files. */
  readonly lost = new Map<string, TestEnding>();
  readonly sessions: Session[] = [];
  /** Every test that the runner has named, in the order of the files. */
  readonly known = new Map<string, TestName>();
  readonly #match: TestRunSetup;
  /** Those not to run again, even for the state that they leave. */
  readonly #shunned = new Set<string>();
  /** How many tests the teacher's list has. Only that bounds a submission's run, since it can make more. */
  #listedCount: number | undefined;

  /** `fatal` are the keys of tests that are known to end a process. */
  constructor(match: TestRunSetup, fatal: Iterable<string> = []) {
    this.#match = match;
    for (const key of fatal) this.#shunned.add(key);
  }

  fateOf(test: TestName): TestEnding | undefined {
    return this.fates.get(keyOfTest(test)) ?? this.lost.get(test.file) ?? this.lost.get('');
  }

  /** Only loads the files, for a runner that declares its tests. */
  async list(): Promise<this> {
    const files = this.#match.teachers.filter(({ isTest }) => isTest).map(({ key }) => key);
    for (let isGoing = true; isGoing; )
      isGoing = this.#absorb(await this.#sit([], files, []), []) && !this.sessions.at(-1)?.isDone;
    return this;
  }

  /** Whatever the runner finds, but for these files. */
  async runAll(omittedFiles: string[] = []): Promise<this> {
    for (let isGoing = true; isGoing; ) {
      const pending = [...this.known.values()].filter((test) => !this.fateOf(test));
      const session = await this.#sit(this.#omitted([...this.known.values()], pending), omittedFiles, []);
      isGoing = this.#absorb(session, undefined) && (!session.isDone || session.abandoned.size > 0);
    }
    return this;
  }

  /** `listed` has all the tests of the files, in order. */
  async run(listed: TestName[], wanted: TestName[]): Promise<this> {
    this.#listedCount = listed.length;
    for (let isGoing = true; isGoing; ) {
      const pending = wanted.filter((test) => !this.fateOf(test));
      if (pending.length === 0) break;
      const files = new Set(pending.map(({ file }) => file));
      const idle = [...new Set(listed.map(({ file }) => file))].filter((file) => !files.has(file));
      const omitted = this.#omitted(
        listed.filter(({ file }) => files.has(file)),
        pending,
      );
      const session = await this.#sit(omitted, idle, this.#match.equipment.runner.isolatesFiles ? idle : []);
      const isWhole = session.isDone && session.abandoned.size === 0;
      isGoing = this.#absorb(session, pending) && (!isWhole || pending.some((test) => this.fateOf(test)));
    }
    return this;
  }

  /** A test may build on the state that earlier ones of its file left, so those run again, unless they would end the process. */
  #omitted(all: TestName[], pending: TestName[]): TestName[] {
    const waiting = new Set(pending.map(keyOfTest));
    const lastOf = new Map(all.flatMap((test, at) => (waiting.has(keyOfTest(test)) ? [[test.file, at] as const] : [])));
    const mayHaveMore = (file: string): boolean =>
      !this.sessions.some(({ declared }) => [...declared.values()].some(({ test }) => test.file === file));
    const open = new Set(
      [...new Set(all.map(({ file }) => file))].filter((file) => !lastOf.has(file) && mayHaveMore(file)),
    );
    // A test's subtests are part of it, though they come later.
    const isWithinWaiting = ({ file, titles }: TestName): boolean =>
      titles.some((_, depth) => depth > 0 && waiting.has(keyOfTest({ file, titles: titles.slice(0, depth), nth: 0 })));
    const isPast = (test: TestName, at: number): boolean =>
      at > (lastOf.get(test.file) ?? -1) && !open.has(test.file) && !isWithinWaiting(test);
    return all.filter((test, at) => this.#shunned.has(keyOfTest(test)) || isPast(test, at));
  }

  #sit(omitted: TestName[], omittedFiles: string[], absent: string[]): Promise<Session> {
    const { machine, course, equipment, submitted, limits, allowance, isAlone } = this.#match;
    const teachers = this.#match.teachers.flatMap((file): TeacherFile[] => {
      const isFatal = this.lost.get(file.key)?.isFatal;
      if (file.isImported || !file.isTest) return [file];
      if (absent.includes(file.key) || (isFatal && equipment.runner.isolatesFiles)) return [];
      // A runner that was given the file's name would miss it.
      return [{ ...file, raw: isFatal ? '' : file.raw + (file.decoy ?? '') }];
    });
    const tests = teachers.filter(({ isTest }) => isTest).map(({ key }) => key);
    const plan = { omitted, omittedFiles, runsSkipped: course.runsSkipped };
    const mostStages = this.#listedCount && 2 * (this.#listedCount + tests.length);
    const sit = (): Promise<Session> =>
      Session.of(machine, course, equipment, { teachers, tests, submitted, limits, allowance, mostStages, plan });
    return machine.retryingOnce(() => (isAlone ? machine.alone(sit) : machine.inSlot(sit)));
  }

  /** Says whether another process could get further. */
  #absorb(session: Session, pending: TestName[] | undefined): boolean {
    const { declared, results, broken, abandoned, stage } = session;
    const before = this.fates.size + this.lost.size + this.#shunned.size;
    this.sessions.push(session);
    if (session.stoppedFor) this.#match.onOverrun?.(session);
    for (const [key, { test }] of [
      ...declared,
      ...results,
      ...Array.from(abandoned, ([key, test]) => [key, { test }] as const),
    ])
      this.known.set(key, test);
    for (const [key, result] of results) if (!this.fates.has(key)) this.fates.set(key, { session, result });
    for (const [file, failure] of broken) if (!this.lost.has(file)) this.lost.set(file, { session, failure });
    const hasGained = this.fates.size + this.lost.size + this.#shunned.size > before;
    // What earlier files left in the process may have filled it.
    const isInherited =
      ['memory', 'output'].includes(session.run.stoppedFor ?? '') &&
      hasGained &&
      [...results.values()].some(({ test }) => test.file !== stage.file);
    if (isInherited) return this.#mayGoOn();
    const blame = (test: TestName): void => {
      if (!this.fates.has(keyOfTest(test))) this.fates.set(keyOfTest(test), { session, isFatal: true });
      this.#shunned.add(keyOfTest(test));
    };
    for (const test of abandoned.values()) blame(test);
    if (!session.isDone && abandoned.size === 0) {
      const waiting = pending ?? [...this.known.values()].filter((test) => !declared.get(keyOfTest(test))?.isSkipped);
      const next = waiting.find((test) => !this.fateOf(test));
      if (stage.isLoading || stage.file === undefined) {
        const file = stage.file ?? '';
        if (!this.lost.get(file)?.isFatal) this.lost.set(file, { session, isFatal: true });
      }
      // A hook has ended it. That may be the afterAll of tests that have run, so the next process does without those.
      else if (results.size > 0) for (const key of results.keys()) this.#shunned.add(key);
      else if (next) blame(next);
    }
    return !this.lost.has('') && this.fates.size + this.lost.size + this.#shunned.size > before && this.#mayGoOn();
  }

  /** Tests whose titles change from run to run would always look like progress. */
  #mayGoOn(): boolean {
    if (this.sessions.at(-1)?.isEndless) return false;
    const named = this.sessions.map(
      ({ declared, results, abandoned }) => declared.size + results.size + abandoned.size,
    );
    const spare = this.sessions.every(({ declared }) => declared.size === 0) ? MOST_BLIND_PROCESSES : 0;
    return (
      this.sessions.length <= 2 * ((this.#listedCount ?? Math.max(...named)) + this.#match.teachers.length) + spare
    );
  }
}
