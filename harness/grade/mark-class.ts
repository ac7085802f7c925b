// The last step of grading: from each problem's results to each student's mark, and to the roster.
import type { Source } from '../compile/source.ts';
import { type GradeReport, type StudentResult, setAsideNote } from '../model/grade.ts';
import type { StudentMark } from '../model/marks.ts';
import { listed } from '../model/text.ts';
import type { ClassList } from './class-list.ts';
import type { GradedProblem } from './grade-problem.ts';
import { policyWarnings } from './policy/class-warnings.ts';
import { markStudent, type Terms } from './policy/mark-student.ts';
import { type Mark, planRoster } from './roster/fill-roster.ts';
import type { Roster } from './roster/roster.ts';

const MOST_NAMED = 20;

/** What goes in the roster. */
export function rosterMarks({ students = [] }: Pick<GradeReport, 'students'>): Mark[] {
  return students.map(({ id, score, maxScore, comments }) => ({
    id,
    score,
    maxScore,
    comment: comments.join('\n') || undefined,
  }));
}

/** A file that no pattern took may still be part of a program, as a helper or its data. */
function unusedAmong(unclaimed: string[], sources: (Source | undefined)[]): string[] {
  const used = new Set(
    sources.flatMap((source) => source?.files ?? []).flatMap(({ path, role }) => (role === 'spare' ? [] : path)),
  );
  return unclaimed.filter((path) => !used.has(path));
}

/** One of them may be the answer to a problem that seems to have none, so that is where they are named. */
function nameUnused(paths: string[], results: StudentResult[]): void {
  const unanswered = results.filter(({ status }) => status === 'left-out' || status === 'no-solution');
  for (const { notes } of paths.length > 0 ? unanswered : [])
    notes.push(`No problem took ${listed(paths, MOST_NAMED)}.`);
  if (unanswered.length === 0)
    results[0]?.notes.push(...setAsideNote(paths.map((path) => ({ path, reason: 'no problem took it' }))));
}

export function markClass(
  { submissions, splits, absent, adjustments }: ClassList,
  graded: GradedProblem[],
  terms: Terms,
  roster: Roster | undefined,
): Required<Pick<GradeReport, 'students' | 'replaced' | 'warnings'>> {
  const students = [...submissions.map(({ student }) => student), ...absent].map((student, index): StudentMark => {
    const results = graded.map((each) => each.results[index] as StudentResult);
    const mark = markStudent(
      { student, submission: submissions[index], results, adjustments: adjustments.get(student.id) ?? [] },
      terms,
    );
    const unusedFiles = unusedAmong(
      splits[index]?.unclaimed ?? [],
      graded.map(({ sources }) => sources.get(student.id)),
    );
    for (const result of results)
      Object.assign(result, { student: { ...student, late: mark.late }, notes: [...result.notes] });
    nameUnused(unusedFiles, results);
    return unusedFiles.length > 0 ? { ...mark, unusedFiles } : mark;
  });
  const { entered, replaced = [], warnings = [] } = roster ? planRoster(roster, rosterMarks({ students })) : {};
  for (const mark of students) mark.gradebook = entered?.get(mark.id);
  const marked = { marks: students, submissions, adjustments: [...adjustments.values()].flat(), roster };
  return { students, replaced, warnings: [...policyWarnings(marked, terms), ...warnings] };
}
