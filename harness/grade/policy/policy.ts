// From what was earned, when it came and what the teacher decided, to a final score. It reads and writes nothing.
import { isDeepStrictEqual } from 'node:util';
import {
  type Figures,
  type LatePolicy,
  lineName,
  type ProblemMark,
  type RubricLine,
  roundedFigures,
  type StudentMark,
} from '../../model/marks.ts';
import type { Zone } from '../time/zone.ts';

/** Longer than a course, and shorter than the slip of a wrong year. */
export const MOST_DAYS_FROM_DUE = 300;

/** Times are in milliseconds since 1970. */
export interface Policy {
  due?: number;
  late?: LatePolicy;
  /** Whose calendar counts the days. */
  zone: Zone;
  /** Gives a total while a person has yet to mark a part. What is unmarked then earns nothing. */
  markedSoFar?: boolean;
}

/** For a whole student, or for one of their parts, or for a line of its rubric. */
export interface Adjustment {
  problem?: string;
  score?: number;
  add?: number;
  due?: number;
  submitted?: number;
  comment?: string;
}

type JudgedWork = Pick<ProblemMark, 'problem' | 'earned' | 'maxScore'> & { marks?: 'tests' };

/** All that it earns is in the adjustments. */
interface PersonsWork extends Pick<ProblemMark, 'problem' | 'maxScore'> {
  marks: 'person';
  rubric?: RubricLine[];
}

export interface ScoredWork {
  problems: (JudgedWork | PersonsWork)[];
  submitted?: number;
  /** For the problems that have a time of their own, even an unknown one. */
  submittedFor?: Map<string, number | undefined>;
  adjustments: Adjustment[];
}

export type PolicyScores = Figures & Pick<StudentMark, 'isOverridden' | 'unrounded' | 'status'>;

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** What the teacher said of this problem or, with none named, of the whole student. */
export function settingOf(
  adjustments: Adjustment[],
  key: 'score' | 'due' | 'submitted',
  problem?: string,
): number | undefined {
  return adjustments.find((each) => each.problem === problem && each[key] !== undefined)?.[key];
}

/** Days count from the deadline, not from the end of the grace. */
function daysLateOf(submitted: number, due: number, { late, zone }: Policy): number {
  return submitted - due <= (late?.graceMinutes ?? 0) * 60_000 ? 0 : zone.daysBegun(due, submitted);
}

type Earnings = Omit<ProblemMark, 'rawScore' | 'daysLate' | 'penalty'>;

/** The part's own score, or else the sum of its rubric's once every line has one. */
function personsEarnings({ rubric, ...part }: PersonsWork, adjustments: Adjustment[], policy: Policy): Earnings {
  const commentsOn = (name: string): string[] => [
    ...new Set(adjustments.flatMap(({ problem, comment }) => (problem === name && comment) || [])),
  ];
  const lines = rubric?.map(({ name, points }) => ({
    name,
    score: settingOf(adjustments, 'score', lineName(part.problem, name)) ?? null,
    maxScore: points,
    comments: commentsOn(lineName(part.problem, name)),
  }));
  const whole = settingOf(adjustments, 'score', part.problem);
  const scores = lines?.flatMap(({ score }) => score ?? []) ?? [];
  const isUnmarked = whole === undefined && scores.length !== lines?.length;
  const hasSum = scores.length > 0 && (!isUnmarked || policy.markedSoFar);
  return {
    ...part,
    earned: whole ?? (hasSum ? sumOf(scores) : null),
    isUnmarked,
    ...(lines && { rubric: lines }),
    comments: commentsOn(part.problem),
  };
}

function daysLateFor(problem: string, work: ScoredWork, policy: Policy): number | undefined {
  const timeOf = (key: 'due' | 'submitted', usual?: number): number | undefined =>
    settingOf(work.adjustments, key, problem) ?? settingOf(work.adjustments, key) ?? usual;
  const handedIn = work.submittedFor?.has(problem) ? work.submittedFor.get(problem) : work.submitted;
  const [due, submitted] = [timeOf('due', policy.due), timeOf('submitted', handedIn)];
  return due === undefined || submitted === undefined ? undefined : daysLateOf(submitted, due, policy);
}

/** Where each problem has a time of its own, a part with none is as late as the latest, so their extensions count. */
function latenessOf(problem: string, work: ScoredWork, policy: Policy): number | undefined {
  const timed = [...(work.submittedFor?.keys() ?? [])];
  const hasOwnTime = (['due', 'submitted'] as const).some(
    (key) => settingOf(work.adjustments, key, problem) !== undefined,
  );
  if (timed.length === 0 || timed.includes(problem) || hasOwnTime) return daysLateFor(problem, work, policy);
  const days = timed.flatMap((each) => daysLateFor(each, work, policy) ?? []);
  return days.length > 0 ? Math.max(...days) : undefined;
}

function markProblem(part: JudgedWork | PersonsWork, work: ScoredWork, policy: Policy): ProblemMark {
  const given = part.marks === 'person' ? personsEarnings(part, work.adjustments, policy) : part;
  const daysLate = latenessOf(given.problem, work, policy);
  const rawScore = settingOf(work.adjustments, 'score', given.problem) ?? given.earned;
  const percent = Math.min(100, (daysLate ?? 0) * (policy.late?.percentPerDay ?? 0));
  return { ...given, rawScore, daysLate, penalty: (Math.max(0, rawScore ?? 0) * percent) / 100 };
}

/** A score for the whole student is final. Otherwise each problem's score comes first, then the penalty, then what is added. */
function figuresOf(work: ScoredWork, policy: Policy): Figures {
  const problems = work.problems.map((each) => markProblem(each, work, policy));
  const maxScore = sumOf(problems.map((each) => each.maxScore));
  const raw = problems.flatMap((each) => each.rawScore ?? (each.isUnmarked && policy.markedSoFar ? 0 : []));
  const rawScore = raw.length === problems.length ? sumOf(raw) : null;
  const override = settingOf(work.adjustments, 'score');
  if (override !== undefined) {
    const spared = problems.map((each) => ({ ...each, penalty: 0 }));
    return { rawScore, penalty: 0, added: 0, score: override, maxScore, problems: spared };
  }
  const penalty = sumOf(problems.map((each) => each.penalty));
  const added = sumOf(work.adjustments.map(({ add = 0 }) => add));
  // A deduction stops at zero.
  const score = rawScore === null ? null : Math.max(Math.min(0, rawScore), sumOf([rawScore, -penalty, added]));
  return { rawScore, penalty, added, score, maxScore, problems };
}

/** Nothing is rounded until here, at the end. */
export function applyPolicy(work: ScoredWork, policy: Policy): PolicyScores {
  const unrounded = figuresOf(work, policy);
  const rounded = roundedFigures(unrounded);
  const isOverridden = settingOf(work.adjustments, 'score') !== undefined;
  const isUnmarked = !isOverridden && rounded.problems.some((each) => each.isUnmarked);
  return {
    ...rounded,
    ...(isOverridden && { isOverridden }),
    ...(isUnmarked && { status: 'unmarked' }),
    ...(!isDeepStrictEqual(rounded, unrounded) && { unrounded }),
  };
}
