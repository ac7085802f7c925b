import { Languages } from '../compile/languages/table.ts';
import type { Source } from '../compile/source.ts';
import type { Origin, Outcome } from '../model/result.ts';
import { digestOf } from '../system/files.ts';
import { CaseCopies, rulesDigest, sourceDigest } from './digest.ts';
import type { Judge, Judgement, OnCase, Task } from './judge.ts';
import type { ResultStore } from './result-store.ts';
import type { Rules } from './rules.ts';

/** A compile error, or the outcome of the case with this digest. */
export interface Entry {
  origin: Origin;
  failure?: Judgement['failure'];
  digest?: string;
  outcome?: Outcome;
}

export type Store = Pick<ResultStore<Entry>, 'read' | 'append'>;

/** As far as the first that is the last. */
function upTo<T>(items: T[], isLast: (item: T) => boolean): T[] {
  return items.slice(0, items.findIndex(isLast) + 1 || undefined);
}

/** Remembers results by content, and hands on only what it has not seen. A judge error is never remembered. */
export class CachedJudge implements Judge {
  readonly runs = { fresh: 0, cached: 0 };
  readonly signal: AbortSignal;
  readonly #inner: Judge;
  readonly #store: Store | undefined;
  readonly #isWriteOnly: boolean;
  readonly #copies = new CaseCopies();
  readonly #keys = new Map<string, string[]>();

  /** With no store, it only counts. */
  constructor(inner: Judge, store: Store | undefined, isWriteOnly = false) {
    this.#inner = inner;
    this.#store = store;
    this.#isWriteOnly = isWriteOnly;
    this.signal = inner.signal;
  }

  identityFor(source: Source, rules: Rules): Promise<string> {
    return this.#inner.identityFor(source, rules);
  }

  concurrencyFor(): number {
    // A regrade may hand on a single case for each source.
    return this.#inner.concurrencyFor(1);
  }

  async judge(source: Source, task: Task, onCase: OnCase): Promise<Judgement> {
    const { rules, typecheck = false } = task;
    const expected = await this.identityFor(source, rules);
    // Paths count, because evidence quotes them.
    const work = [sourceDigest(source), source.files.map(({ path }) => path), rulesDigest(rules), typecheck];
    const keyOf = (identity = expected): string => digestOf([identity, work]);
    this.#keys.set(source.name, [...(this.#keys.get(source.name) ?? []), keyOf()]);
    const entries = this.#isWriteOnly ? [] : (this.#store?.read(keyOf()) ?? []);
    const latest = entries.at(-1);
    if (latest?.failure) return { cases: [], failure: latest.failure, origin: latest.origin };

    const outcomes = new Map(entries.map(({ digest, outcome }) => [digest, outcome]));
    const copies = new Map(task.cases.map((testCase) => [testCase.name, this.#copies.of(testCase)]));
    const stops = (outcome?: Outcome): boolean =>
      outcome !== undefined && (task.stopAfter ?? []).includes(outcome.verdict);
    const wanted = upTo([...copies.values()], ({ digest }) => stops(outcomes.get(digest)));
    const missing = wanted.filter(({ digest }) => !outcomes.has(digest));
    this.runs.cached += wanted.length - missing.length;
    const remember: OnCase = (result, provenance) => {
      const [{ name, ...outcome }, { origin, identity }] = [result, provenance];
      this.runs.fresh++;
      if (outcome.verdict !== 'JE')
        this.#store?.append(keyOf(identity), { origin, digest: copies.get(name)?.digest, outcome });
      onCase(result, provenance);
    };
    const { cases, failure, origin, identity }: Judgement =
      latest && missing.length === 0
        ? { cases: [], origin: latest.origin }
        : await this.#inner.judge(source, { ...task, cases: missing }, remember);
    // We do not know where the compiler of a language that was added looks, so we could not tell when an error is over.
    if (failure?.verdict === 'CE' && !new Languages(rules.languages).ofSource(source).isUnparsed)
      this.#store?.append(keyOf(identity), { origin, failure });
    if (failure) return { cases, failure, origin };

    const fresh = new Map(cases.map((result) => [result.name, result]));
    const all = wanted.flatMap(({ name, digest }) => {
      const outcome = fresh.get(name) ?? outcomes.get(digest);
      return outcome ? [{ name, ...outcome }] : [];
    });
    return { cases: upTo(all, stops), origin };
  }

  /** Where the store has the results of the sources of this name that it has been given. */
  keysOf(name: string): Set<string> {
    return new Set(this.#keys.get(name));
  }

  dispose(): void {
    this.#copies.dispose();
  }
}
