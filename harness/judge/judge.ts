import type { Source } from '../compile/source.ts';
import type { Problem, TestCase } from '../model/problem.ts';
import type { CaseResult, Diagnostic, Origin } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';

export interface Task {
  problem: Problem;
  cases: TestCase[];
  typecheck?: boolean;
  /** Verdicts after which the remaining cases are skipped. */
  stopAfter?: Verdict[];
  /** Folders besides the problem's that must stay out of reach, even inside a toolchain's. */
  secrets?: string[];
}

export interface Judgement {
  /** In the task's order. Some are missing after an early stop or an interruption. */
  cases: CaseResult[];
  /** Why no case was run. */
  failure?: { verdict: 'CE' | 'JE'; diagnostics: Diagnostic[] };
  origin: Origin;
}

/** Whatever judges one source on some cases: this machine, a cache in front of it, or workers elsewhere. */
export interface Judge {
  /** How many sources are worth handing over at once. */
  concurrencyFor(task: Task): number;
  /** Everything about the judge that could change a verdict. */
  identityFor(source: Source): Promise<string>;
  readonly signal?: AbortSignal;
  judge(source: Source, task: Task, onCase: (result: CaseResult, origin: Origin) => void): Promise<Judgement>;
}
