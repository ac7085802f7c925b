// The last step of grading: from each problem's results to each student's mark, and to the roster.
import { type Source, setAsideAmong } from '../compile/source.ts';
import { type GradeReport, type StudentResult, setAsideNote } from '../model/grade.ts';
import { commentsOf, exactFigures, type StudentMark, unmarkedIn } from '../model/marks.ts';
import { shareEarned } from '../model/score.ts';
import { listed } from '../model/text.ts';
import type { Split } from './assignment/split.ts';
import type { ClassList } from './class-list.ts';
import type { GradedProblem } from './grade-problem.ts';
import { policyWarnings } from './policy/class-warnings.ts';
import { type MarkingTerms, markStudent } from './policy/mark-student.ts';
import { planRoster } from './roster/plan-roster.ts';
import type { Roster, RosterPlan, ScoreToEnter } from './roster/roster.ts';

const MOST_NAMED = 20;
const LEAST_FOR_DOUBT = 5;

/** An unmarked student's row is left alone, unless it gets a score so far, which has to say so. */
function rosterComment(mark: StudentMark): string {
  if (mark.status !== 'unmarked') return commentsOf(mark).join('\n');
  const open = unmarkedIn(mark).map(({ problem }) => problem);
  return mark.score === null ? '' : [...commentsOf(mark), `Not marked yet: ${open.join(', ')}.`].join('\n');
}

/** What goes in the roster. */
export function rosterMarks({ students = [] }: Pick<GradeReport, 'students'>): ScoreToEnter[] {
  return students.map((mark) => ({
    id: mark.id,
    score: exactFigures(mark).score,
    maxScore: mark.maxScore,
    comment: rosterComment(mark) || undefined,
  }));
}

const isUnanswered = ({ status }: StudentResult): boolean => status === 'left-out' || status === 'no-solution';

/**
 * A file that no pattern took may still be part of a program, as a helper or its data. And a missing answer may be
 * among those that a problem set aside, having taken the whole folder.
 */
function unusedAmong(
  { unclaimed, shares }: Split,
  sources: (Source | undefined)[],
  results: StudentResult[],
): string[] {
  const files = sources.flatMap((source) => source?.files ?? []);
  const isShort = results.some(isUnanswered);
  const idleIn = (source: Source | undefined): string[] => (isShort && source?.bystanders) || [];
  const used = new Set(
    sources.flatMap(
      (source) =>
        source?.files.flatMap(({ path, role }) => (role === 'spare' || idleIn(source).includes(path) ? [] : path)) ??
        [],
    ),
  );
  const setAside = isShort ? [...setAsideAmong(files).map(({ path }) => path), ...sources.flatMap(idleIn)] : [];
  const libraries = shares.flatMap(({ project }) => project?.reserved ?? []);
  return [...new Set([...unclaimed, ...setAside.filter((path) => !libraries.includes(path))])].filter(
    (path) => !used.has(path),
  );
}

/** One of them may be the answer to a problem that seems to have none, so that is where they are named. */
function nameUnused(paths: string[], results: StudentResult[]): void {
  const unanswered = results.filter(isUnanswered);
  for (const { notes } of paths.length > 0 ? unanswered : [])
    notes.push(`No problem took ${listed(paths, MOST_NAMED)}.`);
  if (unanswered.length === 0)
    results[0]?.notes.push(...setAsideNote(paths.map((path) => ({ path, reason: 'no problem took it' }))));
}

/** More likely the pattern is wrong than that the whole class skipped a problem. */
function unansweredWarnings(graded: GradedProblem[]): string[] {
  return graded.flatMap(({ results }) => {
    const leftOut = results.filter(({ status }) => status === 'left-out');
    const hasAnswer = results.some(
      ({ verdict, status }) => verdict || status === 'ambiguous' || status === 'not-judged',
    );
    if (leftOut.length < 2 || hasAnswer) return [];
    return `Nobody has a file for ${leftOut[0]?.problem}, which gives ${leftOut.length} students 0 for it. Check its "file" in the assignment.`;
  });
}

/** More likely the problem is at fault than every program. */
function unpassedWarnings(graded: GradedProblem[]): string[] {
  return graded.flatMap(({ results }) => {
    const judged = results.filter(({ status }) => status === 'graded' || status === 'compile-error');
    if (judged.length < LEAST_FOR_DOUBT || judged.some(({ cases }) => cases.some(({ verdict }) => verdict === 'AC')))
      return [];
    return `None of the ${judged.length} programs for ${judged[0]?.problem} passed a case. Check the problem with a right solution before you give these marks.`;
  });
}

export function markClass(
  { submissions, splits, absent, adjustments }: ClassList,
  graded: GradedProblem[],
  terms: MarkingTerms,
  roster: Roster | undefined,
): Required<Pick<GradeReport, 'students' | 'replaced' | 'warnings'>> & { upload?: RosterPlan } {
  const students = [...submissions.map(({ student }) => student), ...absent].map((student, index): StudentMark => {
    const results = graded.map((each) => each.results[index] as StudentResult);
    const platformStatus = roster?.matches?.get(student.id)?.status;
    const unusedFiles = unusedAmong(
      splits[index] ?? { unclaimed: [], shares: [] },
      graded.map(({ sources }) => sources.get(student.id)),
      results,
    );
    const strays = unusedFiles.filter(
      (path) => splits[index]?.unclaimed.includes(path) && submissions[index]?.scripts?.includes(path),
    );
    const mark = markStudent(
      {
        student,
        submission: submissions[index],
        results,
        fractions: graded.map(({ problem }, at) => shareEarned(problem, results[at]?.cases ?? [])),
        adjustments: adjustments.get(student.id) ?? [],
        platformStatus,
        strays,
      },
      terms,
    );
    for (const result of results)
      Object.assign(result, { student: { ...student, late: mark.late }, notes: [...result.notes] });
    nameUnused(unusedFiles, results);
    return unusedFiles.length > 0 ? { ...mark, unusedFiles } : mark;
  });
  const upload = roster && planRoster(roster, rosterMarks({ students }));
  const { entered, replaced = [], warnings = [] } = upload ?? {};
  for (const mark of students) mark.gradebook = entered?.get(mark.id);
  const marked = { marks: students, submissions, adjustments: [...adjustments.values()].flat(), roster };
  return {
    students,
    replaced,
    upload,
    warnings: [
      ...unansweredWarnings(graded),
      ...unpassedWarnings(graded),
      ...policyWarnings(marked, terms),
      ...warnings,
    ],
  };
}
