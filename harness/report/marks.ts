// Students' marks in words, for every kind of report.
import { groupBy } from '../model/collections.ts';
import { type GradeReport, needsALook, type StudentResult, settledIn, studentLabel } from '../model/grade.ts';
import { type AssignmentRecord, isRescaled, judgedParts, type StudentMark } from '../model/marks.ts';
import { plural } from '../model/text.ts';

/** An ISO time without its seconds, where those are 0, and without its offset. */
export const clockText = (time: string): string => time.slice(0, 19).replace('T', ' ').replace(/:00$/, '');

export const daysLateOf = ({ problems }: Pick<StudentMark, 'problems'>): number =>
  Math.max(0, ...problems.map(({ daysLate = 0 }) => daysLate));

/** Such as "2 days late". Empty for work that was in time. */
export function latenessText(mark: Pick<StudentMark, 'problems' | 'late'>): string {
  return daysLateOf(mark) > 0 ? `${plural(daysLateOf(mark), 'day')} late` : mark.late ? 'late' : '';
}

export const signed = (points: number): string => (points === 0 ? '' : `${points > 0 ? '+' : '−'}${Math.abs(points)}`);

export function termsText({ due, late, timeZone }: AssignmentRecord): string | undefined {
  if (!due) return undefined;
  const grace = late?.graceMinutes ? `, after ${plural(late.graceMinutes, 'minute')} of grace` : '';
  const policy = late
    ? `Late work loses ${late.percentPerDay}% of its score for each day begun${grace}.`
    : 'Late work loses nothing.';
  return `Due ${clockText(due)}. ${policy} Times are taken to be in ${timeZone}, unless they say otherwise.`;
}

/** A table of texts, its headings first. Raw score, penalty and final score stand side by side. */
export function marksTable(marks: StudentMark[]): string[][] {
  const problems = marks[0]?.problems ?? [];
  const [isSplit, hasOwnScale] = [problems.length > 1, marks.some(isRescaled)];
  const shown = (score: number | null): string => (score === null ? '–' : String(score));
  const rowOf = (mark: StudentMark): string[] => [
    studentLabel(mark),
    ...(isSplit ? mark.problems.map(({ rawScore, earned }) => shown(rawScore) + (rawScore === earned ? '' : '*')) : []),
    shown(mark.rawScore) + (!isSplit && mark.rawScore !== mark.problems[0]?.earned ? '*' : ''),
    signed(-mark.penalty),
    signed(mark.added),
    shown(mark.score) + (mark.isOverridden ? '*' : ''),
    ...(hasOwnScale ? [mark.gradebook ? `${mark.gradebook.score}/${mark.gradebook.maxScore}` : ''] : []),
    [mark.status, latenessText(mark)].filter(Boolean).join(', '),
  ];
  const headings = [
    ...['Student', ...(isSplit ? problems.map(({ problem, maxScore }) => `${problem} /${maxScore}`) : [])],
    ...['Raw', 'Penalty', 'Added', `Final /${marks[0]?.maxScore}`, ...(hasOwnScale ? ['Roster'] : []), ''],
  ];
  return [headings, ...marks.map(rowOf)];
}

export const OVERRIDE_LEGEND = '* is a score from the adjustments.';

export function changeTexts(
  { changes: sinceLastRun, students = [] }: GradeReport,
  changes = sinceLastRun ?? [],
): string[] {
  const labels = new Map(students.map((mark) => [mark.id, studentLabel(mark)]));
  return changes.map(
    ({ id, from, to }) =>
      `${labels.get(id) ?? id}: ${from ?? 'no score'} → ${to ?? (labels.has(id) ? 'no score' : 'not in the class')}`,
  );
}

export function replacementTexts({ replaced = [], students = [] }: GradeReport): string[] {
  const labels = new Map(students.map((mark) => [mark.id, studentLabel(mark)]));
  return replaced.map(({ id, line, from, to, keep }) => {
    const cure =
      keep === undefined || keep < 0
        ? 'To keep it, put it back in the upload file.'
        : `To keep it, add an adjustment. Under the headings id,score it is: ${id},${keep}`;
    return `${labels.get(id) ?? id}, line ${line}: ${from} → ${to}. ${cure}`;
  });
}

/** What is said alike of every one of a student's problems is said once, and then names no problem. */
export function resultsToLookAt<R extends StudentResult>(
  results: R[],
  report: GradeReport,
): { result: R; problem?: string }[] {
  const isSettled = settledIn(report);
  const problemCount = report.assignment ? judgedParts(report.assignment).length : 1;
  const open = results.filter((result) => needsALook(result) && !isSettled(result));
  const alike = groupBy(open, ({ student, status, notes, candidates }) =>
    JSON.stringify([student.id, status, notes, candidates]),
  );
  return [...alike.values()].flatMap((group) =>
    group.length === problemCount
      ? [{ result: group[0] }]
      : group.map((result) => ({ result, problem: result.problem })),
  );
}
