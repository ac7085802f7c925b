// One run of the tests with code of the teacher's, or with none.
import type { SourceFile } from '../../compile/source.ts';
import { dialectOf } from '../../course/dialects/table.ts';
import type { ImportGraph } from '../../course/imports.ts';
import { type Course, keyOfTest, moduleId, type TeacherFile } from '../../course/suite.ts';
import { groupBy } from '../../model/collections.ts';
import { type Limits, TOOL_LIMITS } from '../../model/limits.ts';
import type { Outcome } from '../../model/result.ts';
import type { TestName } from '../../runtime/runners/messages.ts';
import type { Machine } from '../machine.ts';
import type { Equipment } from './equipment.ts';
import { outcomeOf } from './outcome.ts';
import { type TestEnding, TestRun, type TestRunSetup } from './play.ts';

const LOAD_MS = 60_000;
const MEMORY_MIB = 4096;

export interface CourseSetup {
  machine: Machine;
  course: Course;
  equipment: Equipment;
  limits: Limits;
}

export class TeacherRun {
  /** How messages speak of its code. */
  readonly name: string;
  readonly play: TestRun;
  readonly #match: TestRunSetup;
  readonly #limits: Limits;
  #isListing = false;

  constructor({ limits, ...bench }: CourseSetup, name: string, submitted: SourceFile[], teachers = bench.course.files) {
    const whole = limits.timeMs + Math.min(limits.timeMs, 1000);
    this.name = name;
    this.#limits = { ...limits, timeMs: whole };
    this.#match = {
      ...bench,
      teachers,
      submitted,
      equipment: { ...bench.equipment, mayMakeCodeCache: true },
      limits: { memoryMiB: Math.max(limits.memoryMiB, MEMORY_MIB), outputMiB: TOOL_LIMITS.outputMiB },
      allowance: ({ test }) =>
        test ? { cpuMs: whole, timeMs: limits.timeMs } : { cpuMs: LOAD_MS, timeMs: LOAD_MS / 2 },
    };
    this.play = new TestRun(this.#match);
  }

  /** Its modules stand in for all that the tests import, so that the files load. `rest` is other code to have around. */
  static withStandIns(
    bench: CourseSetup,
    graph: ImportGraph,
    { size, isTyped }: { size: number; isTyped: boolean },
    rest: SourceFile[],
  ): TeacherRun | undefined {
    const standIns = [...groupBy(graph.wanted, ({ id }) => id)].flatMap(([id, wanted]) => {
      const importers = wanted.map(({ importer }) => importer);
      return (
        dialectOf(wanted[0].importer)?.standIn?.(
          id,
          size,
          wanted.map(({ use }) => use),
          importers,
        ) ?? []
      );
    });
    if (standIns.length === 0) return undefined;
    const untyped = (file: TeacherFile): TeacherFile =>
      file.uses?.length && !isTyped ? { ...file, raw: dialectOf(file.key)?.untyped?.(file) ?? file.raw } : file;
    const replaced = new Set(standIns.map(({ key }) => moduleId(key)));
    const submitted = [...standIns, ...rest.filter(({ key }) => !replaced.has(moduleId(key)))];
    return new TeacherRun(bench, 'stand-ins for a solution', submitted, bench.course.files.map(untyped));
  }

  /** The same code, with only the files that the public tests get. */
  inPublic(): TeacherRun {
    const { machine, course, equipment, submitted, teachers } = this.#match;
    return new TeacherRun(
      { machine, course, equipment, limits: this.#limits },
      this.name,
      submitted,
      teachers.filter(({ isPublic }) => isPublic),
    );
  }

  async run(omittedFiles?: string[]): Promise<this> {
    await this.play.runAll(omittedFiles);
    return this;
  }

  async list(): Promise<this> {
    this.#isListing = true;
    await this.play.list();
    return this;
  }

  /** Why a file, or any, did not load. */
  lossOf(file: string): TestEnding | undefined {
    return (
      this.play.lost.get(file) ?? (this.tests.some((test) => test.file === file) ? undefined : this.play.lost.get(''))
    );
  }

  /** Without the decoys. */
  get tests(): TestName[] {
    const { decoyMark } = this.#match.course;
    return [...this.play.known.values()].filter(({ titles }) => !titles.some((title) => title.includes(decoyMark)));
  }

  /** By its file or by the settings, whatever the solution does. */
  isLeftOut(test: TestName): boolean {
    const key = keyOfTest(test);
    const isSkipped = this.play.sessions.some(({ declared }) => declared.get(key)?.isSkipped);
    return isSkipped || (!this.#isListing && !this.play.fateOf(test));
  }

  outcomeOf(fate: TestEnding | undefined): Outcome {
    return outcomeOf(fate, { ...this.#match, limits: this.#limits });
  }

  /** Those that ran and did not pass. */
  get failures(): { test: TestName; fate: TestEnding; outcome: Outcome }[] {
    return this.tests.flatMap((test) => {
      const fate = this.isLeftOut(test) ? undefined : this.play.fateOf(test);
      return fate && (!fate.result || fate.result.status === 'failed')
        ? { test, fate, outcome: this.outcomeOf(fate) }
        : [];
    });
  }

  hasPassed(test: TestName): boolean {
    return this.play.fateOf(test)?.result?.status === 'passed';
  }

  /** Every test passed, but for any that skipped itself. */
  get isPerfect(): boolean {
    const passed = this.tests.filter((test) => this.hasPassed(test)).length;
    const counted = this.tests.filter((test) => !this.isLeftOut(test)).length;
    return this.play.lost.size === 0 && this.failures.length === 0 && passed > 0 && passed === counted;
  }
}
