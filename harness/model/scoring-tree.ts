// How the results of cases become a verdict and a score, in every format.
import type { CaseResult } from './result.ts';
import { overallVerdict, type Verdict } from './verdict.ts';

export interface ScoringGroup {
  /** Its path under the cases folder; empty for the root. */
  name: string;
  /** Groups, and cases by name, in judging order. */
  members: (ScoringGroup | string)[];
  verdictRule: 'first_error' | 'worst_error' | 'always_accept';
  aggregation: 'sum' | 'avg' | 'min' | 'max' | 'pass-fail';
  acceptsIfAny?: boolean;
  stopsAtReject?: boolean;
  /** Only the last member that was judged counts, which at the root leaves out the samples. */
  countsOnlyLast?: boolean;
  /** What an accepted case earns without a score file. Absent where it must have one. */
  acceptScore?: number;
  /** What a rejected case earns and, where this is set, a rejected group too. */
  rejectScore?: number;
  /** A `free` score stands as it is. The last two keep within `acceptScore`, and `checked` is for accepted cases only. */
  scoreFiles: 'ignored' | 'forbidden' | 'free' | 'checked' | 'capped';
  min?: number;
  max?: number;
  /** Earlier groups that must be accepted for this one to score. */
  requires?: string[];
  /** No case under it earns a greater share of its worth than the worst case of those groups did. */
  isHeldToRequired?: boolean;
}

export interface Scoring {
  root: ScoringGroup;
  /** The tree gives only the verdict, which earns all the points or none. */
  isPassFail?: boolean;
  prefersLowScores?: boolean;
  /** By group, the best score of an accepted solution. It stands in where there is no maximum. */
  bestKnown?: Record<string, number>;
}

export interface Mark {
  verdict: Verdict;
  score: number;
  /** The least share of its worth that any case under it was given. Absent for all of it. */
  share?: number;
}

export type CaseMarker = (name: string, group: ScoringGroup) => Mark;

const WORST_FIRST: Verdict[] = ['JE', 'RE', 'MLE', 'TLE', 'OLE', 'WA', 'PE'];

/** Allows for the rounding of sums, and of scores printed with six decimals. */
export function exceeds(score: number, bound: number): boolean {
  return score - bound > 1e-6 * Math.max(1, Math.abs(bound));
}

export function groupsUnder(group: ScoringGroup): ScoringGroup[] {
  return [group, ...group.members.flatMap((member) => (typeof member === 'string' ? [] : groupsUnder(member)))];
}

function verdictOf({ verdictRule, acceptsIfAny }: ScoringGroup, marks: Mark[]): Verdict {
  const verdicts = marks.map(({ verdict }) => verdict);
  if (verdictRule === 'always_accept' || (acceptsIfAny && verdicts.includes('AC'))) return 'AC';
  if (verdictRule === 'first_error') return overallVerdict(verdicts);
  return WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? 'AC';
}

function scoreOf({ aggregation, rejectScore, max = 0 }: ScoringGroup, marks: Mark[], verdict: Verdict): number {
  if (aggregation === 'pass-fail') return verdict === 'AC' ? max : 0;
  if (verdict !== 'AC' && rejectScore !== undefined) return rejectScore;
  const scores = marks.map(({ score }) => score);
  if (scores.length === 0) return 0;
  if (aggregation === 'min' || aggregation === 'max') return Math[aggregation](...scores);
  return scores.reduce((sum, score) => sum + score) / (aggregation === 'avg' ? scores.length : 1);
}

const leastShare = (marks: Mark[], most = 1): number =>
  marks.reduce((least, { share = 1 }) => Math.min(least, share), most);

function heldTo(most: number, mark: Mark): Mark {
  const { verdict, score, share = 1 } = mark;
  return most < share ? { verdict, score: (score / share) * most, share: most } : mark;
}

/** The mark of each group that counts, by name. `isCapped` holds each to its maximum. */
export function markGroups(root: ScoringGroup, markCase: CaseMarker, isCapped = false): Map<string, Mark> {
  const byName = new Map<string, Mark>();
  const markMembers = (group: ScoringGroup, most: number): Mark => {
    const judged: Mark[] = [];
    for (const member of group.members) {
      judged.push(typeof member === 'string' ? heldTo(most, markCase(member, group)) : markGroup(member, most));
      if (group.stopsAtReject && judged.at(-1)?.verdict !== 'AC') break;
    }
    const marks = group.countsOnlyLast ? judged.slice(-1) : judged;
    const verdict = verdictOf(group, marks);
    const score = scoreOf(group, marks, verdict);
    return { verdict, score: isCapped ? Math.min(score, group.max ?? score) : score, share: leastShare(marks) };
  };
  const markGroup = (group: ScoringGroup, mostAbove = 1): Mark => {
    const required = (group.requires ?? []).flatMap((name) => byName.get(name) ?? []);
    const unmet = required.find(({ verdict }) => verdict !== 'AC');
    const most = group.isHeldToRequired ? leastShare(required, mostAbove) : mostAbove;
    const mark = unmet ? { verdict: unmet.verdict, score: 0 } : markMembers(group, most);
    byName.set(group.name, mark);
    return mark;
  };
  markGroup(root);
  return byName;
}

/** A case that was not run earns nothing. */
export function markerOf(results: CaseResult[]): CaseMarker {
  const byName = new Map(results.map((result) => [result.name, result]));
  return (name, { acceptScore = 0, rejectScore = 0, scoreFiles }) => {
    const { verdict = 'WA', points, pointsShare = 1 } = byName.get(name) ?? {};
    if (verdict !== 'AC') return { verdict, score: (scoreFiles === 'free' ? points : undefined) ?? rejectScore };
    const score = scoreFiles === 'ignored' ? acceptScore : (points ?? acceptScore * pointsShare);
    // Where shares earn nothing, nobody has checked their range.
    return { verdict, score, share: Math.max(0, Math.min(1, pointsShare)) };
  };
}

/** The most that these cases could earn in each group, which may be infinite. */
export function bestMarks(root: ScoringGroup, chosen?: Set<string>): Map<string, Mark> {
  const markCase: CaseMarker = (name, { acceptScore = Number.POSITIVE_INFINITY, rejectScore = 0, scoreFiles }) =>
    chosen && !chosen.has(name)
      ? { verdict: 'WA', score: rejectScore }
      : { verdict: 'AC', score: scoreFiles === 'free' ? Number.POSITIVE_INFINITY : acceptScore };
  return markGroups(root, markCase, true);
}
