import { checkOptions } from '../core/options.ts';
import { rosterMarks } from '../grade/mark-class.ts';
import { planRoster } from '../grade/roster/plan-roster.ts';
import { uploadOf } from '../grade/roster/upload.ts';
import { InputError } from '../model/errors.ts';
import { type AnyReport, type AnyResult, byStudent, type GradeReport, type Reveal } from '../model/grade.ts';
import { newReport } from '../model/report.ts';
import type { SolutionResult } from '../model/result.ts';
import { formatGrades } from '../report/csv.ts';
import { feedbackPages, renderStudentPage, zipFeedback } from '../report/feedback-zip.ts';
import { FORMAT_NAMES, type FormatName, formatReport, type PageContext } from '../report/formats.ts';
import { extras } from './extras.ts';

/** A report that was read back from a file has no sources to show. */
function contextOf(report: object, results: AnyResult[]): PageContext {
  const title =
    (report as Partial<GradeReport>).assignment?.title ??
    [...new Set(results.map(({ problem }) => problem))].join(', ');
  return extras.get(report)?.context ?? { title, sourcesOf: () => [] };
}

/** The text of a report, or of one solution's result, as the commands write it. `csv` is a class's gradebook. */
export function renderReport(given: AnyReport | SolutionResult, format: FormatName | 'csv'): string {
  if (!('results' in given || 'cases' in given))
    throw new InputError(
      'bad-usage',
      'This report has no results to render.',
      'Give what judge(), grade() or verify() returned.',
    );
  const report = 'results' in given ? given : { ...newReport('run'), results: [given] };
  if (format === 'csv' && report.command === 'grade') return formatGrades(report);
  const solvers = report.command === 'grade' ? byStudent(report) : report.results;
  const formats = FORMAT_NAMES.filter((name) => name !== 'gradescope' || solvers.length === 1);
  if (format !== 'csv' && formats.includes(format))
    return formatReport(report, format, contextOf(given, report.results));
  throw new InputError(
    'bad-usage',
    `This report cannot be rendered as ${format}.`,
    `Use ${formats.join(', ')}, or csv for a class.`,
  );
}

/** The page of feedback for one student. */
export function renderFeedback(report: GradeReport, studentId: string, options: { reveal?: Reveal } = {}): string {
  checkOptions(options);
  const student = byStudent(report).find(({ results: [{ student: each }] }) => each.id === studentId);
  if (!student)
    throw new InputError('bad-usage', `The report has no student ${studentId}.`, "Give a result's student.id.");
  return renderStudentPage(report, student, contextOf(report, report.results), options.reveal ?? 'verdict');
}

/** The class's pages in a zip, named as the course platform wants them back. `report.handBack` says whom it lacks. */
export async function renderFeedbackZip(report: GradeReport, options: { reveal?: Reveal } = {}): Promise<Uint8Array> {
  checkOptions(options);
  return zipFeedback(report, feedbackPages(report, contextOf(report, report.results), options.reveal ?? 'verdict'));
}

/** The file to upload: the roster that `grade` was given, with the report's scores. Of a whole gradebook, only the new marks. */
export function fillRoster(report: GradeReport): Uint8Array {
  const roster = extras.get(report)?.roster;
  // Planned afresh, since the caller may have changed a score.
  const plan = roster && planRoster(roster, rosterMarks(report));
  if (plan) return uploadOf(plan);
  throw new InputError(
    'bad-usage',
    'This report has no roster.',
    'Give the very object that grade() returned, and give grade() a roster.',
  );
}
