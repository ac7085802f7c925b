import { compile, runtimeFor } from '../compile/compile.ts';
import { Languages } from '../compile/languages/table.ts';
import type { Program } from '../compile/program.ts';
import type { Source } from '../compile/source.ts';
import { linkForTests } from '../compile/suite/link.ts';
import { memo } from '../model/collections.ts';
import { explanationOf } from '../model/errors.ts';
import type { Diagnostic } from '../model/result.ts';
import { readCase } from '../problem/cases.ts';
import { digestOf } from '../system/files.ts';
import { judgeDigest } from './digest.ts';
import { openBatchGrader } from './graders/batch.ts';
import type { Grader } from './graders/grader.ts';
import { openInteractiveGrader } from './graders/interactive.ts';
import { openMultiPassGrader } from './graders/multi-pass.ts';
import { openSuiteGrader } from './graders/suite.ts';
import type { Judge, Judgement, OnCase, Task } from './judge.ts';
import type { Machine } from './machine.ts';
import { compileProblemProgram } from './problem-program.ts';
import { arbitersOf, type Rules } from './rules.ts';

type Opener = (machine: Machine, arbiter: Program | undefined, rules: Rules) => Grader | Promise<Grader>;

const GRADERS: Record<Rules['kind'], Opener> = {
  batch: openBatchGrader,
  interactive: openInteractiveGrader,
  'multi-pass': openMultiPassGrader,
  suite: openSuiteGrader,
};

/** Judges on this machine, for the length of one call. */
export class LocalJudge implements Judge {
  readonly machine: Machine;
  readonly signal: AbortSignal;
  readonly #graders = new Map<Source | Rules['kind'], Promise<Grader>>();
  readonly #identities = new Map<string, Promise<string>>();

  private constructor(machine: Machine) {
    this.machine = machine;
    this.signal = machine.signal;
  }

  static async use<T>(machine: Machine, work: (judge: LocalJudge) => Promise<T>): Promise<T> {
    const judge = new LocalJudge(machine);
    try {
      return await work(judge);
    } finally {
      await Promise.allSettled(Array.from(judge.#graders.values(), async (grader) => (await grader).stop()));
    }
  }

  /** Solutions overlap, so that no core waits for another's last case. */
  concurrencyFor(caseCount: number): number {
    return Math.ceil(this.machine.jobs / caseCount) + 1;
  }

  async identityFor(source: Source, rules: Rules, withLibraries = true): Promise<string> {
    const { languages } = rules;
    const digests = [source, ...arbitersOf(rules)].map((each) => {
      const language = new Languages(languages).ofSource(each);
      return memo(this.#identities, JSON.stringify([language.idOf(each.files[0].key), languages, withLibraries]), () =>
        judgeDigest(this.machine, language, withLibraries),
      );
    });
    return digestOf(await Promise.all(digests));
  }

  graderFor(rules: Rules): Promise<Grader> {
    return memo(this.#graders, rules.arbiter ?? rules.kind, async () =>
      GRADERS[rules.kind](
        this.machine,
        rules.arbiter && (await compileProblemProgram(this.machine, rules.arbiter, rules)),
        rules,
      ),
    );
  }

  /** The caller disposes of the program. */
  compile(source: Source, { rules, typecheck, secrets }: Omit<Task, 'cases'>): Promise<Program | Diagnostic[]> {
    const { machine, signal } = this;
    const languages = new Languages(rules.languages);
    const packages = machine.resources.packages.of(rules);
    const build = (whole: Source): Promise<Program | Diagnostic[]> =>
      machine.retryingOnce(() =>
        machine.inSlot(() => compile(machine.sandbox, languages, whole, { typecheck, packages, secrets, signal })),
      );
    return rules.suite ? linkForTests(source, rules.suite, build, signal) : build(source);
  }

  async judge(source: Source, task: Task, onCase: OnCase): Promise<Judgement> {
    const { sandbox, signal, origin } = this.machine;
    const { rules, stopAfter } = task;
    let program: Program | Diagnostic[];
    try {
      origin.runtime = await runtimeFor(sandbox, new Languages(rules.languages), source);
      program = await this.compile(source, task);
    } catch (error) {
      if (signal.aborted) return { cases: [], origin };
      return { cases: [], origin, failure: { verdict: 'JE', diagnostics: [{ message: explanationOf(error) }] } };
    }
    if (Array.isArray(program)) return { cases: [], origin, failure: { verdict: 'CE', diagnostics: program } };
    origin.setAside = program.setAside;
    try {
      const cases = task.cases.map((testCase) => ({ name: testCase.name, load: () => readCase(testCase) }));
      const grader = await this.graderFor(rules);
      return {
        cases: await grader.grade(program, cases, rules, { stopAfter, onCase: (result) => onCase(result, { origin }) }),
        origin,
      };
    } catch (error) {
      if (signal.aborted) return { cases: [], origin };
      throw error;
    } finally {
      program.dispose();
    }
  }
}
