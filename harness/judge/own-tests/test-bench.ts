// Runs one set of tests on one version of the solution, in a fresh process and folder.
import type { SourceFile } from '../../compile/source.ts';
import { keyOfTest, type Suite, type TeacherFile } from '../../course/suite.ts';
import { JudgeError } from '../../model/errors.ts';
import type { TestFailure, TestName } from '../../runtime/runners/messages.ts';
import { TREE_QUOTAS } from '../../sandbox/sandbox.ts';
import { isSpaceTight } from '../../sandbox/space.ts';
import type { Task } from '../judge.ts';
import type { Machine } from '../machine.ts';
import { type Equipment, equipmentFor } from '../suite/equipment.ts';
import { Session, type SessionSetup } from '../suite/session.ts';
import { withStarter } from '../suite/side-run.ts';

const LEAST_LOAD_MS = 10_000;
/** A whole run may last as long as this many of its slowest steps could. */
const MOST_STAGES = 5;

/** A test that failed, or with no test, a file that did not load or whose hook ended the process. */
export interface Miss {
  /** The same from run to run. */
  key: string;
  /** Empty where it is the whole run. */
  file: string;
  test?: TestName;
  kind: TestFailure['kind'] | 'crash';
  failure?: TestFailure;
}

export interface BenchRun {
  session: Session;
  misses: Miss[];
}

export interface BenchSetup extends Pick<Task, 'secrets'> {
  machine: Machine;
  suite: Suite;
  rules: Pick<Task['rules'], 'limits' | 'languages' | 'allowedPackages'>;
}

function missOf(file: string, test: TestName | undefined, kind: Miss['kind'], failure?: TestFailure): Miss {
  return { key: test ? keyOfTest(test) : file, file, test, kind, failure };
}

function missesIn(session: Session, wasStopped: boolean): Miss[] {
  const { broken, failed, abandoned, stage, isDone, stoppedFor } = session;
  const reported = [
    ...Array.from(broken, ([file, failure]) => missOf(file, undefined, failure.kind, failure)),
    ...Array.from(failed.values(), ({ test, failure }) => missOf(test.file, test, failure?.kind ?? 'error', failure)),
  ];
  if (wasStopped && reported.length > 0) return reported;
  const kind = stoppedFor ? 'timeout' : 'crash';
  const ended = Array.from(abandoned.values(), (test) => missOf(test.file, test, kind));
  const all = [...reported, ...ended];
  return isDone || all.length > 0 ? all : [missOf(stage.file ?? '', undefined, kind)];
}

export class TestBench {
  readonly equipment: Equipment;
  readonly #setup: BenchSetup;

  private constructor(setup: BenchSetup, equipment: Equipment) {
    this.#setup = setup;
    this.equipment = equipment;
  }

  /** `files` take the place of the suite's own. */
  static async of(setup: BenchSetup, files: TeacherFile[], runsSkipped: boolean): Promise<TestBench> {
    const suite = { ...setup.suite, files, runsSkipped };
    return new TestBench({ ...setup, suite }, await equipmentFor(setup.machine, suite, setup.rules, setup.secrets));
  }

  /** A run that was slow, killed or short of disk may have been crowded, so it is made again alone. */
  async run(version: SourceFile[], { stopsAtFailure = false, isHasty = false } = {}): Promise<BenchRun> {
    const { machine } = this.#setup;
    const sit = (): Promise<BenchRun> => this.#sit(version, stopsAtFailure);
    const isKilled = ({ session: { run } }: BenchRun): boolean => run.signal === 'SIGKILL' && !run.stoppedFor;
    const isCutShort = (each: BenchRun): boolean => each.misses.some(({ kind }) => kind === 'crash') && isKilled(each);
    const first = await machine.retryingOnce(() => machine.inSlot(sit));
    const isDoubtful = first.misses.some(({ kind }) => kind === 'timeout' || isSpaceTight(TREE_QUOTAS));
    if (isHasty || !(isCutShort(first) || isDoubtful)) return first;
    const second = await machine.retryingOnce(() => machine.alone(sit));
    if (isCutShort(second)) throw new JudgeError('judge-failed', 'The tests were killed twice, and not by a limit.');
    return second;
  }

  async #sit(version: SourceFile[], stopsAtFailure: boolean): Promise<BenchRun> {
    const { machine, suite, rules } = this.#setup;
    const { timeMs, memoryMiB, outputMiB } = rules.limits;
    const loadMs = Math.max(LEAST_LOAD_MS, timeMs + 2 * suite.overhead.loadMs);
    const order: SessionSetup = {
      teachers: suite.files,
      tests: suite.files.filter(({ isTest }) => isTest).map(({ key }) => key),
      submitted: withStarter(version, suite.starter),
      plan: { omitted: [], omittedFiles: [], runsSkipped: suite.runsSkipped },
      limits: { outputMiB, memoryMiB: memoryMiB + suite.overhead.memoryKiB / 1024 },
      allowance: ({ test }) => (test ? { cpuMs: timeMs, timeMs } : { cpuMs: loadMs, timeMs: loadMs }),
      mostStages: MOST_STAGES,
      stopsAtFailure,
    };
    const session = await Session.of(machine, suite, this.equipment, order);
    machine.signal.throwIfAborted();
    return { session, misses: missesIn(session, stopsAtFailure) };
  }
}

/** The teacher's files without the tests, and with these files over them. */
export function withOwnTests({ files, tests }: Suite, own: SourceFile[]): TeacherFile[] {
  const taken = new Set(own.map(({ key }) => key));
  const isSupport = ({ key, isTest, isImported }: TeacherFile): boolean =>
    !Object.hasOwn(tests, key) && (!isTest || isImported === true);
  return [
    ...files.filter((file) => isSupport(file) && !taken.has(file.key)).map((file) => ({ ...file, isTest: false })),
    ...own.map((file) => ({ ...file, isPublic: true, isTest: file.role === undefined })),
  ];
}
