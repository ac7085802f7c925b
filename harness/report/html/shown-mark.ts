// Marks as the teacher's page shows them: all on one scale, which is the roster's where it has its own.
import { groupBy } from '../../model/collections.ts';
import { type AnyReport, marksToShow } from '../../model/grade.ts';
import {
  type AssignmentRecord,
  exactFigures,
  isRescaled,
  type ProblemMark,
  roundedFigures,
  type StudentMark,
} from '../../model/marks.ts';

export interface ShownPart extends ProblemMark {
  title: string;
}

export interface ShownMark extends Omit<StudentMark, 'unrounded'> {
  problems: ShownPart[];
  /** As grades.csv has it, where the page is on another scale. */
  unscaled?: Pick<StudentMark, 'score' | 'maxScore'>;
  /** The deadline of those who have no extension. */
  classDue?: string;
  timeZone?: string;
}

export function shownMarkOf(mark: StudentMark, outOf: number, assignment?: AssignmentRecord): ShownMark {
  const { unrounded: _, ...rounded } = mark;
  const { gradebook, score, maxScore } = mark;
  const isScaled = outOf !== maxScore;
  const figures = isScaled ? roundedFigures(exactFigures(mark), outOf / maxScore) : rounded;
  return {
    ...rounded,
    ...figures,
    score: isScaled && gradebook?.maxScore === outOf ? gradebook.score : figures.score,
    problems: figures.problems.map((part, place) => ({
      ...mark.problems[place],
      ...part,
      title: assignment?.problems[place]?.title ?? part.problem,
    })),
    unscaled: isScaled ? { score, maxScore } : undefined,
    classDue: assignment?.due,
    timeZone: assignment?.timeZone,
  };
}

/** Each row of a roster may have its own maximum, and a mean needs one: the commonest. */
function rosterScale(marks: StudentMark[]): number | undefined {
  const maxima = marks.flatMap(({ gradebook }) => gradebook?.maxScore ?? []);
  return [...groupBy(maxima, (most) => most).values()].sort((left, right) => right.length - left.length)[0]?.[0];
}

/** None where they would only repeat the results. */
export function shownMarksOf(report: AnyReport): ShownMark[] {
  if (report.command !== 'grade') return [];
  const { students = [], assignment } = report;
  if (!marksToShow(report) && !students.some(isRescaled)) return [];
  const outOf = rosterScale(students);
  return students.map((mark) => shownMarkOf(mark, outOf ?? mark.maxScore, assignment));
}

/** The teacher's score stands in the place of the judge's. */
export const isRescored = ({ earned, rawScore }: ProblemMark): boolean => earned !== rawScore;

export const isExtended = (due: string | undefined, classDue: string | undefined): boolean =>
  due !== undefined && classDue !== undefined && Date.parse(due) > Date.parse(classDue);

export const hasExtension = (mark: ShownMark): boolean =>
  [mark, ...mark.problems].some(({ due }) => isExtended(due, mark.classDue));

/** Each is a filter, and a word for the search. */
export const STANDINGS: Record<string, (mark: ShownMark) => boolean> = {
  unmarked: ({ status }) => status === 'unmarked',
  'no score': ({ score }) => score === null,
  late: ({ late }) => late,
  extension: hasExtension,
  adjusted: ({ isOverridden, added, problems }) => isOverridden === true || added !== 0 || problems.some(isRescored),
};

export const standingsOf = (mark: ShownMark | undefined): string[] =>
  Object.entries(STANDINGS).flatMap(([word, holds]) => (mark && holds(mark) ? word : []));
