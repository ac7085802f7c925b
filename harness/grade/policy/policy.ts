// From what was earned, when it came and what the teacher decided, to a final score. It reads and writes nothing.
import type { LatePolicy, ProblemMark, StudentMark } from '../../model/marks.ts';
import { roundPoints } from '../../model/score.ts';
import { DAY_MS } from './time.ts';

/** Times are in milliseconds since 1970. */
export interface Policy {
  due?: number;
  late?: LatePolicy;
}

/** For a whole student, or for one of their problems. */
export interface Adjustment {
  problem?: string;
  score?: number;
  add?: number;
  due?: number;
  submitted?: number;
}

export interface Work {
  problems: Pick<ProblemMark, 'problem' | 'earned' | 'maxScore'>[];
  submitted?: number;
  adjustments: Adjustment[];
}

export type Scores = Pick<
  StudentMark,
  'rawScore' | 'penalty' | 'added' | 'score' | 'maxScore' | 'isOverridden' | 'problems'
>;

const sumOf = (values: number[]): number => roundPoints(values.reduce((sum, value) => sum + value, 0));

/** What the teacher said of this problem or, with none named, of the whole student. */
export function settingOf(
  adjustments: Adjustment[],
  key: 'score' | 'due' | 'submitted',
  problem?: string,
): number | undefined {
  return adjustments.find((each) => each.problem === problem && each[key] !== undefined)?.[key];
}

/** Days count from the deadline, not from the end of the grace. */
function daysLateOf(submitted: number, due: number, graceMinutes = 0): number {
  return submitted - due <= graceMinutes * 60_000 ? 0 : Math.ceil((submitted - due) / DAY_MS);
}

function markProblem(given: Work['problems'][number], work: Work, policy: Policy): ProblemMark {
  const timeOf = (key: 'due' | 'submitted', usual?: number): number | undefined =>
    settingOf(work.adjustments, key, given.problem) ?? settingOf(work.adjustments, key) ?? usual;
  const [due, submitted] = [timeOf('due', policy.due), timeOf('submitted', work.submitted)];
  const daysLate =
    due === undefined || submitted === undefined ? undefined : daysLateOf(submitted, due, policy.late?.graceMinutes);
  const rawScore = settingOf(work.adjustments, 'score', given.problem) ?? given.earned;
  const percent = Math.min(100, (daysLate ?? 0) * (policy.late?.percentPerDay ?? 0));
  return { ...given, rawScore, daysLate, penalty: roundPoints((Math.max(0, rawScore ?? 0) * percent) / 100) };
}

/** A score for the whole student is final. Otherwise each problem's score comes first, then the penalty, then what is added. */
export function applyPolicy(work: Work, policy: Policy): Scores {
  const problems = work.problems.map((each) => markProblem(each, work, policy));
  const maxScore = sumOf(problems.map((each) => each.maxScore));
  const raw = problems.flatMap((each) => each.rawScore ?? []);
  const rawScore = raw.length === problems.length ? sumOf(raw) : null;
  const override = settingOf(work.adjustments, 'score');
  if (override !== undefined) {
    const spared = problems.map((each) => ({ ...each, penalty: 0 }));
    return { rawScore, penalty: 0, added: 0, score: override, maxScore, isOverridden: true, problems: spared };
  }
  const penalty = sumOf(problems.map((each) => each.penalty));
  const added = sumOf(work.adjustments.map(({ add = 0 }) => add));
  // A deduction stops at zero.
  const score = rawScore === null ? null : Math.max(Math.min(0, rawScore), sumOf([rawScore, -penalty, added]));
  return { rawScore, penalty, added, score, maxScore, problems };
}
