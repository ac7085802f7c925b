import { unusedDeciders } from '../problem/programs.ts';
import { digestOf } from '../system/files.ts';
import { type CopiedCase, rulesDigest, sourceDigest } from './digest.ts';
import type { SharedJudge } from './judge.ts';
import type { LocalJudge } from './local-judge.ts';
import type { Machine } from './machine.ts';
import type { ResultCache } from './result-cache.ts';
import { type Prepared, rulesOf } from './rules.ts';

/** One version of a problem, ready to judge, and all that its submissions share. */
export interface Snapshot {
  readonly problem: Prepared;
  /** Its signal ends every submission. */
  readonly machine: Machine;
  /** This machine, or the workers. */
  readonly judge: SharedJudge;
  readonly cache?: ResultCache;
  /** For trying possible entries on the samples, which is not counted among the runs. */
  readonly trialCache?: ResultCache;
  /** Folders that must stay out of reach, besides the problem's own. */
  readonly secrets?: string[];
}

/** One that ends with the judge's call. It copies no case and takes no digest, so it costs a short command nothing. */
export function snapshotForCall(judge: LocalJudge, problem: Prepared): Snapshot {
  return Object.freeze({ problem, machine: judge.machine, judge });
}

/** Of all in a problem that could change a verdict or a score. Where it lies and how it is worded do not count. */
export function problemDigest(problem: Prepared, cases: CopiedCase[]): string {
  const { caller, languages, submissions, scoring, groups } = problem;
  return digestOf({
    rules: rulesDigest(rulesOf(problem)),
    caller: caller && ('driver' in caller ? sourceDigest(caller.driver) : caller.name),
    languages,
    submissions,
    cases: cases.map(({ name, group, digest }) => [name, group, digest]),
    scoring,
    groups: groups.map(({ name }) => name),
    unusedDeciders: unusedDeciders(problem).map(({ role }) => role),
  });
}
