// What a student gets for a whole assignment. Every score here is in the assignment's points.
import { roundPoints } from './score.ts';

export interface LatePolicy {
  graceMinutes: number;
  /** Of the earned score, for each day begun. */
  percentPerDay: number;
}

export interface ProblemMark {
  problem: string;
  /** What judging gave. Null is not zero: the teacher has to look. */
  earned: number | null;
  /** That, or the teacher's score in its place. */
  rawScore: number | null;
  maxScore: number;
  /** Days begun since it was due; 0 within the grace. Absent where the time or the deadline is not known. */
  daysLate?: number;
  penalty: number;
}

export interface StudentMark {
  id: string;
  name: string;
  late: boolean;
  /** The sum of the problems' scores, or null while one of them is. */
  rawScore: number | null;
  penalty: number;
  /** The teacher's extra points, or deductions. */
  added: number;
  /** The final one. It is also null while a doubt in `notes` could change it. */
  score: number | null;
  maxScore: number;
  /** The same figures before rounding, where that changed one. Another scale is worked out from these. */
  unrounded?: Figures;
  /** The teacher gave the final score outright. */
  isOverridden?: boolean;
  /** The same as it stands in the roster, which may be out of another number. */
  gradebook?: { score: number; maxScore: number };
  problems: ProblemMark[];
  /** In ISO 8601, on the assignment's clock. `due` is this student's own. */
  submitted?: string;
  due?: string;
  /** From the teacher, for the student. */
  comments: string[];
  /** For the teacher. */
  notes: string[];
  /** Files that no problem took. */
  unusedFiles?: string[];
}

export type Figures = Pick<StudentMark, 'rawScore' | 'penalty' | 'added' | 'score' | 'maxScore' | 'problems'>;

/** On a scale that is `factor` times as large, to two decimals. */
export function roundedFigures({ rawScore, penalty, added, score, maxScore, problems }: Figures, factor = 1): Figures {
  const shown = <Points extends number | null>(points: Points): Points =>
    (points === null ? null : roundPoints(points * factor)) as Points;
  // The difference of two rounded figures, so that a student who adds them up gets the total.
  const lost = (raw: number | null, points: number): number =>
    raw === null ? shown(points) : roundPoints(shown(raw) - shown(raw - points));
  return {
    rawScore: shown(rawScore),
    penalty: lost(rawScore, penalty),
    added: shown(added),
    score: shown(score),
    maxScore: shown(maxScore),
    problems: problems.map((each) => ({
      ...each,
      earned: shown(each.earned),
      rawScore: shown(each.rawScore),
      maxScore: shown(each.maxScore),
      penalty: lost(each.rawScore, each.penalty),
    })),
  };
}

/** A library's caller may have changed the score since, and then that stands. */
export function exactFigures(mark: Omit<StudentMark, 'notes'>): Figures {
  return mark.unrounded && roundedFigures(mark.unrounded).score === mark.score ? mark.unrounded : mark;
}

export interface AssignmentRecord {
  title: string;
  problems: { problem: string; title: string; points: number; file: string }[];
  due?: string;
  late?: LatePolicy;
  /** The one that times with no offset are taken to be in. */
  timeZone: string;
}

/** Null is no score, or no such student. */
export interface ScoreChange {
  id: string;
  from: number | null;
  to: number | null;
}

/** A mark in the roster that the upload file does not keep. */
export interface ReplacedMark {
  id: string;
  line: number;
  from: string;
  to: number;
  /** The `score` in the adjustments that would keep it. */
  keep?: number;
}

/** Whether anything but judging went into it. */
export function isAdjusted({
  rawScore,
  penalty,
  added,
  score,
  isOverridden,
  problems,
  comments,
}: Omit<StudentMark, 'notes'>): boolean {
  if (score === null && rawScore !== null) return true;
  const isRescored = problems.some(({ earned, rawScore }) => earned !== rawScore);
  return penalty !== 0 || added !== 0 || isOverridden === true || isRescored || comments.length > 0;
}

/** Whether the roster has it as another number. */
export function isRescaled({ gradebook, score, maxScore }: Omit<StudentMark, 'notes'>): boolean {
  return gradebook !== undefined && (gradebook.maxScore !== maxScore || gradebook.score !== score);
}
