import { groupBy } from '../../model/collections.ts';
import { type AnyResult, studentLabel } from '../../model/grade.ts';
import type { Verdict } from '../../model/verdict.ts';
import { isFailure, type Row } from './page-data.ts';

/** A result, with what the page refers to it by. */
export type Entry = AnyResult & Pick<Row, 'index' | 'key' | 'hasNamesake' | 'aliases'>;

export interface CaseFailures {
  name: string;
  ran: number;
  failed: Entry[];
}

export interface Pattern {
  failures: { name: string; verdict: Verdict }[];
  members: Entry[];
}

export const BAND_COUNT = 11;

export function nameOf(result: AnyResult & Pick<Row, 'hasNamesake'>): string {
  if (!('student' in result)) return result.solution;
  return result.hasNamesake ? studentLabel(result.student) : result.student.name;
}

export function isStoppedEarly({ skipped, verdict }: AnyResult): boolean {
  return skipped > 0 && verdict !== null && verdict !== 'CE';
}

/** Null for a solution that was stopped early, since it might have earned more, and in a kit, where nothing earns. */
export function scoreOf(result: AnyResult): number | null {
  return result.publicOnly || (!('student' in result) && isStoppedEarly(result)) ? null : result.score;
}

/** In judging order, which the most complete result knows best. */
export function failuresByCase(entries: Entry[]): CaseFailures[] {
  const byName = new Map<string, CaseFailures>();
  for (const entry of entries.toSorted((left, right) => right.cases.length - left.cases.length)) {
    for (const { name, verdict } of entry.cases) {
      const tally = byName.get(name) ?? { name, ran: 0, failed: [] };
      byName.set(name, tally);
      if (verdict !== 'JE') tally.ran++;
      if (isFailure(verdict)) tally.failed.push(entry);
    }
  }
  return [...byName.values()];
}

export function mostFailedFirst(cases: CaseFailures[]): CaseFailures[] {
  return cases.toSorted((left, right) => right.failed.length - left.failed.length);
}

/** Those who failed the same cases with the same verdicts, the largest group first. A first failure is no pattern. */
export function sharedPatterns(entries: Entry[]): Pattern[] {
  const failuresOf = ({ cases }: Entry): Pattern['failures'] =>
    cases.filter((each) => isFailure(each.verdict)).map(({ name, verdict }) => ({ name, verdict }));
  const failed = entries.filter((entry) => isFailure(entry.verdict) && !isStoppedEarly(entry));
  return [...groupBy(failed, (entry) => JSON.stringify(failuresOf(entry))).values()]
    .filter(({ length }) => length > 1)
    .map((members) => ({ failures: failuresOf(members[0]), members }))
    .sort((left, right) => right.members.length - left.members.length);
}

/** Ten bands of ten per cent, then one for full marks alone. Results with no score are in none. */
export function scoreBands(entries: Entry[]): Entry[][] {
  const bandOf = (entry: Entry): number | undefined => {
    const score = scoreOf(entry);
    return score === null || entry.maxScore === 0 ? undefined : Math.floor((10 * score) / entry.maxScore + 1e-9);
  };
  return Array.from({ length: BAND_COUNT }, (_, band) => entries.filter((entry) => bandOf(entry) === band));
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}
