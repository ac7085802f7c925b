import type { Source } from '../compile/source.ts';
import type { CaseResult, Diagnostic, Origin } from '../model/result.ts';
import type { TestCase } from '../model/test-case.ts';
import type { Verdict } from '../model/verdict.ts';
import type { FairQueue } from './fair-queue.ts';
import type { Machine } from './machine.ts';
import type { Rules } from './rules.ts';

export interface Task {
  rules: Rules;
  cases: TestCase[];
  typecheck?: boolean;
  /** Verdicts after which the remaining cases are skipped. */
  stopAfter?: Verdict[];
  /** Folders that must stay out of reach, even inside a toolchain's. */
  secrets?: string[];
}

export interface Provenance {
  origin: Origin;
  /** Of whoever really judged, where that may not be who answered `identityFor`. */
  identity?: string;
}

export type OnCase = (result: CaseResult, provenance: Provenance) => void;

export interface Judgement extends Provenance {
  /** In the task's order. Some are missing after an early stop or an interruption. */
  cases: CaseResult[];
  /** Why no case was run. */
  failure?: { verdict: 'CE' | 'JE'; diagnostics: Diagnostic[]; isSuspect?: boolean };
}

/** Whatever judges one source on some cases: this machine, a cache in front of it, or workers elsewhere. */
export interface Judge {
  /** How many sources are worth handing over at once. */
  readonly concurrency: number;
  /** Everything about the judge that could change a verdict. */
  identityFor(source: Source, rules: Rules): Promise<string>;
  readonly signal: AbortSignal;
  judge(source: Source, task: Task, onCase: OnCase): Promise<Judgement>;
}

/** A judge that many submissions wait for. */
export interface SharedJudge {
  readonly queue: FairQueue;
  /** The same judge for one submission, by that machine's turns and signal. */
  on(machine: Machine): Judge;
}
