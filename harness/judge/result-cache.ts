import { join } from 'node:path';
import { Languages } from '../compile/languages/table.ts';
import type { Source } from '../compile/source.ts';
import type { Origin, Outcome } from '../model/result.ts';
import { digestOf } from '../system/files.ts';
import { type CaseCopies, rulesDigest, sourceDigest } from './digest.ts';
import type { Judge, Judgement, OnCase, Task } from './judge.ts';
import { ResultStore } from './result-store.ts';

/** A compile error, or the outcome of the case with this digest. */
export interface CachedResult {
  origin: Origin;
  failure?: Judgement['failure'];
  digest?: string;
  outcome?: Outcome;
}

export interface CachedResults {
  /** `solution` names the source whose results are wanted. */
  read(key: string, solution: string): CachedResult[];
  append(key: string, entry: CachedResult): void;
}

/** As far as the first that is the last. */
function upTo<T>(items: T[], isLast: (item: T) => boolean): T[] {
  return items.slice(0, items.findIndex(isLast) + 1 || undefined);
}

/** Remembers results by content, and hands on only what it has not seen. A judge error is never remembered. */
export class ResultCache {
  readonly runs = { fresh: 0, cached: 0 };
  readonly #store: CachedResults | undefined;
  readonly #copies: CaseCopies;
  readonly #isWriteOnly: boolean;

  /** With no store, it only counts. */
  constructor(store: CachedResults | undefined, copies: CaseCopies, isWriteOnly = false) {
    this.#store = store;
    this.#copies = copies;
    this.#isWriteOnly = isWriteOnly;
  }

  around(inner: Judge): Judge {
    return {
      signal: inner.signal,
      concurrency: inner.concurrency,
      identityFor: (source, rules) => inner.identityFor(source, rules),
      judge: (source, task, onCase) => this.#judge(inner, source, task, onCase),
    };
  }

  async #judge(inner: Judge, source: Source, task: Task, onCase: OnCase): Promise<Judgement> {
    const { rules, typecheck = false } = task;
    const expected = await inner.identityFor(source, rules);
    // Paths count, because evidence quotes them.
    const work = [sourceDigest(source), source.files.map(({ path }) => path), rulesDigest(rules), typecheck];
    const keyOf = (identity = expected): string => digestOf([identity, work]);
    const entries = this.#isWriteOnly ? [] : (this.#store?.read(keyOf(), source.name) ?? []);
    const latest = entries.at(-1);
    if (latest?.failure) return { cases: [], failure: latest.failure, origin: latest.origin };

    const outcomes = new Map(entries.map(({ digest, outcome }) => [digest, outcome]));
    const copies = new Map(task.cases.map((testCase) => [testCase.name, this.#copies.of(testCase)]));
    const stops = (outcome?: Outcome): boolean =>
      outcome !== undefined && (task.stopAfter ?? []).includes(outcome.verdict);
    const wanted = upTo([...copies.values()], ({ digest }) => stops(outcomes.get(digest)));
    const missing = wanted.filter(({ digest }) => !outcomes.has(digest));
    this.runs.cached += wanted.length - missing.length;
    for (const { name, digest } of wanted) {
      const outcome = outcomes.get(digest);
      if (outcome && latest) onCase({ name, ...outcome }, { origin: latest.origin });
    }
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
        : await inner.judge(source, { ...task, cases: missing }, remember);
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
}

/** A snapshot's two caches, kept in this folder. With none, they only count. */
export function cachesIn(
  folder: string | undefined,
  copies: CaseCopies,
  isWriteOnly = false,
): { cache: ResultCache; trialCache: ResultCache } {
  const cacheIn = (part: string): ResultCache =>
    new ResultCache(folder ? new ResultStore<CachedResult>(join(folder, part)) : undefined, copies, isWriteOnly);
  return { cache: cacheIn('.'), trialCache: cacheIn('samples') };
}
