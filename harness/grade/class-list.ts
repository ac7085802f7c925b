// Who is in the class, what each handed in for each problem, and what the teacher has decided about them.
import { languagesWith } from '../course/submission.ts';
import type { Prepared } from '../judge/rules.ts';
import type { Student } from '../model/grade.ts';
import { AssignmentEntries } from './assignment/entries.ts';
import { type Split, splitSubmission } from './assignment/split.ts';
import { type ReadClassOptions, readClass } from './intake/read-class.ts';
import type { StudentSubmission } from './intake/submission.ts';
import { matchAdjustments } from './policy/match-adjustments.ts';
import type { AdjustmentRow } from './policy/read-adjustments.ts';
import { matchRoster } from './roster/match-roster.ts';

export interface ClassList {
  submissions: StudentSubmission[];
  /** For each submission. */
  splits: Split[];
  absent: Student[];
  /** By student id. */
  adjustments: Map<string, AdjustmentRow[]>;
  warnings: string[];
}

export interface ClassListOptions extends Omit<ReadClassOptions, 'languages'> {
  problems: Prepared[];
  /** For each problem of an assignment. */
  patterns?: string[];
  rows: AdjustmentRow[];
  /** What else a row may name: a person's parts, and their rubrics' lines. */
  personsNames?: string[];
  signal: AbortSignal;
}

/** All that can be wrong with the download or the adjustments is found here, before any judging. */
export async function listClass(path: string, listing: ClassListOptions): Promise<ClassList> {
  const { problems, patterns, roster, rows, entries = [], signal } = listing;
  const languages = languagesWith(
    Object.assign({}, ...problems.map((problem) => problem.languages)),
    problems.map(({ suite }) => suite),
  );
  // In an assignment, an entry is chosen among one problem's files.
  const intake = await readClass(path, { ...listing, languages, entries: patterns ? [] : entries });
  const { submissions, absent, warnings } = roster
    ? matchRoster(roster, intake.submissions)
    : { submissions: intake.submissions, absent: [], warnings: [] };
  const students = [...submissions.map(({ student }) => student), ...absent];
  const problemIds = problems.map(({ id }) => id);
  const adjustments = matchAdjustments(rows, students, [...problemIds, ...(listing.personsNames ?? [])], roster);
  const studentIds = submissions.map(({ student }) => student.id);
  const chosen = new AssignmentEntries(patterns ? entries : [], studentIds, problemIds);
  const modules = problems.map(({ suite }) => suite?.modules ?? []);
  const splits: Split[] = [];
  for (const each of submissions)
    splits.push(
      patterns
        ? await splitSubmission(each, { patterns, modules, languages, entries: chosen, signal })
        : { shares: [each], unclaimed: [] },
    );
  chosen.checkAllUsed(
    submissions,
    splits.map(({ unclaimed }) => unclaimed),
  );
  return { submissions, splits, absent, adjustments, warnings: [...intake.warnings, ...warnings] };
}
