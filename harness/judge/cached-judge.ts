import type { Source } from '../compile/source.ts';
import type { TestCase } from '../model/problem.ts';
import type { CaseResult, Origin, Outcome } from '../model/result.ts';
import { readCase } from '../problem/cases.ts';
import { sha256 } from '../system/files.ts';
import { harnessFingerprint } from '../system/fingerprint.ts';
import type { Judge, Judgement, Task } from './judge.ts';
import { hashOfProgram } from './problem-program.ts';
import { ResultStore } from './result-store.ts';

/** A compile error, or the outcome of the case with this hash. */
interface Entry {
  origin: Origin;
  failure?: Judgement['failure'];
  caseHash?: string;
  outcome?: Outcome;
}

/** Remembers results by content, and hands on only what it has not seen. A judge error is never remembered. */
export class CachedJudge implements Judge {
  readonly runs = { fresh: 0, cached: 0 };
  readonly #harness = harnessFingerprint();
  readonly signal: AbortSignal | undefined;
  readonly #inner: Judge;
  readonly #store: ResultStore<Entry> | undefined;
  readonly #isWriteOnly: boolean;
  readonly #rules = new WeakMap<Task, string>();
  readonly #caseHashes = new WeakMap<TestCase, string>();

  /** With no folder, it only counts. */
  constructor(inner: Judge, folder: string | undefined, isWriteOnly = false) {
    this.#inner = inner;
    this.#store = folder === undefined ? undefined : new ResultStore(folder);
    this.#isWriteOnly = isWriteOnly;

    this.signal = inner.signal;
  }

  async identityFor(source: Source): Promise<string> {
    return `${await this.#inner.identityFor(source)} ${this.#harness}`;
  }

  concurrencyFor(task: Task): number {
    // A regrade may hand on a single case for each source.
    return this.#inner.concurrencyFor({ ...task, cases: task.cases.slice(0, 1) });
  }

  async judge(source: Source, task: Task, onCase: (result: CaseResult, origin: Origin) => void): Promise<Judgement> {
    const key = sha256(JSON.stringify([await this.identityFor(source), source.files, this.#rulesOf(task)]));
    const entries = this.#isWriteOnly ? [] : (this.#store?.read(key) ?? []);
    const latest = entries.at(-1);
    if (latest?.failure) return { cases: [], failure: latest.failure, origin: latest.origin };

    const outcomes = new Map(entries.map(({ caseHash, outcome }) => [caseHash, outcome]));
    const hashes = new Map(task.cases.map((testCase) => [testCase.name, this.#hashOf(testCase)]));
    const missing = task.cases.filter(({ name }) => !outcomes.has(hashes.get(name)));
    this.runs.cached += task.cases.length - missing.length;
    const remember = ({ name, ...outcome }: CaseResult, origin: Origin): void => {
      this.runs.fresh++;
      if (outcome.verdict !== 'JE') this.#store?.append(key, { origin, caseHash: hashes.get(name), outcome });
      onCase({ name, ...outcome }, origin);
    };
    const fresh: Judgement =
      latest && missing.length === 0
        ? { cases: [], origin: latest.origin }
        : await this.#inner.judge(source, { ...task, cases: missing }, remember);
    if (fresh.failure?.verdict === 'CE') this.#store?.append(key, { origin: fresh.origin, failure: fresh.failure });
    if (fresh.failure) return fresh;

    const byName = new Map(fresh.cases.map((result) => [result.name, result]));
    const cases = task.cases.flatMap(({ name }) => {
      const outcome = byName.get(name) ?? outcomes.get(hashes.get(name));
      return outcome ? [{ name, ...outcome }] : [];
    });
    return { cases, origin: fresh.origin };
  }

  #rulesOf(task: Task): string {
    const { limits, comparison, oneQueryPerLine, programs } = task.problem;
    const referee = programs.interactor ?? programs.checker;
    const rules =
      this.#rules.get(task) ??
      JSON.stringify([
        limits,
        comparison,
        oneQueryPerLine,
        !!task.typecheck,
        !!programs.interactor,
        referee && hashOfProgram(referee, task.problem.package),
      ]);
    this.#rules.set(task, rules);
    return rules;
  }

  #hashOf(testCase: TestCase): string {
    const known = this.#caseHashes.get(testCase);
    if (known) return known;
    const { input, answer, ...settings } = readCase(testCase);
    const hash = sha256(sha256(input) + sha256(answer) + JSON.stringify(settings)).slice(0, 32);
    this.#caseHashes.set(testCase, hash);
    return hash;
  }
}
