import { groupBy } from '../../model/collections.ts';
import { type AnyResult, studentLabel } from '../../model/grade.ts';
import { roundPoints } from '../../model/score.ts';
import type { Verdict } from '../../model/verdict.ts';
import { isFailure, type Row, type Subject } from './page-data.ts';
import type { ShownMark } from './shown-mark.ts';

/** A result, and whose it is. */
export type Entry = AnyResult & { subject: Subject; mark?: ShownMark };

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

export function nameOf(result: AnyResult & { subject?: Subject }): string {
  if (!('student' in result)) return result.solution;
  return result.subject?.hasNamesake ? studentLabel(result.student) : result.student.name;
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

/** Ten bands of ten per cent, then one for full marks and over. Rows with no score are in none. */
export function scoreBands(rows: Row[], maxScore: number): Row[][] {
  const bandOf = ({ score }: Row): number | undefined =>
    score === null || maxScore === 0
      ? undefined
      : Math.max(0, Math.min(BAND_COUNT - 1, Math.floor((10 * score) / maxScore + 1e-9)));
  return Array.from({ length: BAND_COUNT }, (_, band) => rows.filter((row) => bandOf(row) === band));
}

export function roundedMean(values: number[]): number {
  return roundPoints(values.reduce((sum, value) => sum + value, 0) / values.length);
}

export function roundedMedian(values: number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  return roundedMean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}
