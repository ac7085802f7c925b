// A submission against the public tests, or against the hidden ones. The two never share a process.
import type { SourceFile } from '../../compile/source.ts';
import { keyOfTest, type ListedTest, moduleId, type Suite, type TeacherFile } from '../../course/suite.ts';
import { groupBy } from '../../model/collections.ts';
import type { Limits } from '../../model/limits.ts';
import type { TestName } from '../../runtime/runners/messages.ts';
import { TREE_QUOTAS } from '../../sandbox/sandbox.ts';
import { isSpaceTight } from '../../sandbox/space.ts';
import type { Machine } from '../machine.ts';
import type { Equipment } from './equipment.ts';
import { Patience } from './patience.ts';
import { type TestEnding, TestRun, type TestRunSetup } from './play.ts';
import type { Session } from './session.ts';

/** A run that had a core for less than this share of its time may have met a timeout by no fault of its own. */
const LEAST_SHARE = 0.8;

export type NamedTest = TestName & ListedTest;

export interface SubmissionSetup {
  machine: Machine;
  suite: Suite;
  equipment: Equipment;
  submitted: SourceFile[];
  limits: Limits;
}

export const testsOf = ({ tests }: Suite): NamedTest[] =>
  Object.entries(tests).flatMap(([file, listed]) => listed.map((test) => ({ ...test, file })));

/** The starter code fills in for what is lacking. The teacher's own copies never do. */
export function withStarter(files: SourceFile[], starter: SourceFile[]): SourceFile[] {
  const present = new Set(files.map(({ key }) => moduleId(key)));
  return [...files, ...starter.filter(({ key }) => !present.has(moduleId(key)))];
}

export class SideRun {
  readonly teachers: TeacherFile[];
  /** By the key of a listed test. */
  readonly fates = new Map<string, TestEnding | undefined>();
  readonly sessions: Session[] = [];
  /** The keys of the tests that were stopped after a glance, and never had their whole time. */
  readonly cutShort = new Set<string>();
  /** Tests that the teacher's list lacks. */
  strangers: TestEnding[] = [];
  readonly #contest: SubmissionSetup;
  readonly #listed: NamedTest[];
  readonly #patience: Patience;
  readonly #glanced = new Set<Session>();

  private constructor(contest: SubmissionSetup, isPublic: boolean) {
    const { suite, limits } = contest;
    this.#contest = contest;
    this.teachers = suite.files.filter((file) => file.isPublic || !isPublic);
    this.#listed = testsOf(suite).filter(({ file }) => !isPublic || suite.publicFiles.includes(file));
    this.#patience = new Patience(limits.timeMs, suite);
  }

  static async of(contest: SubmissionSetup, isPublic: boolean, wanted: NamedTest[]): Promise<SideRun> {
    const run = new SideRun(contest, isPublic);
    const first = await run.#play(wanted);
    run.#pairStrangers(first, wanted);
    await run.#tryGlancedAgain(wanted);
    const doubtful = wanted.filter((test) => run.#isDoubtful(run.fates.get(keyOfTest(test))));
    if (doubtful.length > 0) await run.#play(doubtful, true);
    return run;
  }

  async #play(wanted: NamedTest[], isAlone = false): Promise<TestRun> {
    const { machine, suite, equipment, submitted, limits } = this.#contest;
    const rightMs = new Map(this.#listed.map((test) => [keyOfTest(test), test.rightMs]));
    const match: TestRunSetup = {
      machine,
      course: suite,
      equipment,
      submitted,
      isAlone,
      teachers: this.teachers,
      limits: { ...limits, memoryMiB: limits.memoryMiB + suite.overhead.memoryKiB / 1024 },
      allowance: (stage) => this.#patience.allowance(stage, stage.test && rightMs.get(keyOfTest(stage.test))),
      onOverrun: (session) => this.#patience.noteOverrun() && this.#glanced.add(session),
    };
    const again = new Set(wanted.map(keyOfTest));
    const fatal = [...this.fates].flatMap(([key, fate]) => (fate?.isFatal && !again.has(key) ? key : []));
    const play = await new TestRun(match, fatal).run(this.#listed, wanted);
    this.sessions.push(...play.sessions);
    for (const test of wanted) this.fates.set(keyOfTest(test), play.fateOf(test) ?? this.fates.get(keyOfTest(test)));
    return play;
  }

  /** A title may hold a random value, or the name of a student's class. Then the tests are known by their order. */
  #pairStrangers(play: TestRun, wanted: NamedTest[]): void {
    const { suite } = this.#contest;
    const known = new Set([...this.#listed.map(keyOfTest), ...suite.leftOut]);
    const isStranger = ({ file, titles }: TestName): boolean =>
      Object.hasOwn(suite.tests, file) && !titles.some((title) => title.includes(suite.decoyMark));
    const [first] = play.sessions;
    const strangers = [...play.known].filter(
      ([key, test]) => !known.has(key) && isStranger(test) && (first?.results.has(key) || first?.abandoned.has(key)),
    );
    const asked = new Set(wanted.map(keyOfTest));
    for (const [file, own] of groupBy(strangers, ([, test]) => test.file)) {
      const missing = this.#listed.filter((test) => test.file === file && !play.known.has(keyOfTest(test)));
      const fates = own.flatMap(([key]) => play.fates.get(key) ?? []);
      if (missing.length !== fates.length) this.strangers.push(...fates);
      else
        for (const [at, test] of missing.entries())
          if (asked.has(keyOfTest(test))) this.fates.set(keyOfTest(test), fates[at]);
    }
  }

  async #tryGlancedAgain(wanted: NamedTest[]): Promise<void> {
    const sessionOf = (test: NamedTest): Session | undefined => {
      const { session, isFatal } = this.fates.get(keyOfTest(test)) ?? {};
      return isFatal && session && this.#glanced.has(session) ? session : undefined;
    };
    const hasFinishedAny = (): boolean => [...this.fates.values()].some((fate) => fate?.result);
    // The last is the least like the one that looped first.
    for (const [session, tests] of [...groupBy(wanted, sessionOf)].reverse()) {
      if (session && this.#patience.mayTryAgain(hasFinishedAny())) await this.#play(tests);
      else if (session) for (const test of tests) this.cutShort.add(keyOfTest(test));
    }
  }

  /** It might pass with the machine to itself. */
  #isDoubtful(fate: TestEnding | undefined): boolean {
    if (!fate) return false;
    const { result, failure, isFatal, session } = fate;
    if ((isFatal || failure || result?.failure) && isSpaceTight(TREE_QUOTAS)) return true;
    const { waitedMs = 0, wallMs, signal, stoppedFor } = session.run;
    const wasCrowded = wallMs - waitedMs < LEAST_SHARE * wallMs;
    if (isFatal) return signal === 'SIGKILL' && !stoppedFor;
    const isBusy = (result?.cpuMs ?? 0) > (result?.wallMs ?? 0) / 10;
    return (
      (result?.cpuMs ?? 0) > this.#contest.limits.timeMs ||
      (result?.failure?.kind === 'timeout' && wasCrowded && (isBusy || waitedMs > (result.wallMs ?? 0) / 2))
    );
  }
}
