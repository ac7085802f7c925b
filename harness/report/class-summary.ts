import type { ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import { type GradeReport, marksToShow, STATUS_NAMES, type StudentResult, studentLabel } from '../model/grade.ts';
import { isAdjusted } from '../model/marks.ts';
import { theOption, thePath } from '../model/phrase.ts';
import { roundPoints } from '../model/score.ts';
import { clip, plural } from '../model/text.ts';
import { counterexampleLines } from './counterexample.ts';
import { handBackLines } from './hand-back-summary.ts';
import { cutShortText, huntText } from './hunt-summary.ts';
import { changeTexts, marksTable, OVERRIDE_LEGEND, replacementTexts, resultsToLookAt, termsText } from './marks.ts';
import { visible } from './plain-text.ts';
import { similarLines } from './similar-summary.ts';
import { storedLines } from './stored.ts';
import { indent, mark } from './terminal.ts';

const NAME_WIDTH = 34;

function nameOf({ student }: Pick<StudentResult, 'student'>): string {
  return visible(clip(studentLabel(student), 80));
}

function padded(result: Pick<StudentResult, 'student'>): string {
  return nameOf(result) + ' '.repeat(Math.max(0, NAME_WIDTH - stringWidth(nameOf(result))));
}

export function studentLine(paint: ChalkInstance, result: StudentResult): string {
  const { verdict, score, maxScore, student } = result;
  const colour = verdict === 'AC' ? paint.green : paint.red;
  const points = (score === null ? 'no score' : `${score}/${maxScore}`).padStart(10);
  return `${mark(paint, verdict === 'AC')} ${colour.bold((verdict ?? '').padEnd(3))} ${padded(result)} ${points}${student.late ? paint.yellow('  late') : ''}`;
}

function attentionLines(paint: ChalkInstance, result: StudentResult, problem?: string): string[] {
  const { status, notes, diagnostics = [] } = result;
  const causes =
    status === 'judge-error' || status === 'suspect'
      ? [...diagnostics, ...result.cases.filter(({ verdict }) => verdict === 'JE')].slice(0, 1)
      : [];
  const details = [...notes, ...causes.map(({ message = '' }) => message)];
  return [
    `${paint.yellow('!')} ${padded(result)} ${[problem && visible(problem), result.verdict && result.score !== null ? '' : STATUS_NAMES[status]].filter(Boolean).join(': ')}`.trimEnd(),
    ...indent(indent(details.map(visible))),
  ];
}

function huntLines(paint: ChalkInstance, report: GradeReport): string[] {
  const findings = report.results.flatMap((result) => {
    const { counterexample, problem } = result;
    const name = `${nameOf(result)}${report.assignment ? `, ${visible(problem)}` : ''}`;
    if (counterexample)
      return [`${name}: ${counterexample.verdict}`, ...indent(counterexampleLines(paint, counterexample))];
    const cutShort = cutShortText(report, result);
    return cutShort ? [`${name}: ${paint.yellow('cut short.')} ${cutShort}`] : [];
  });
  const heading = huntText(report);
  const next = report.saved?.length ? ['Grade again for them to count.'] : [];
  return heading
    ? ['', paint.bold(heading), ...indent([...findings, ...storedLines(paint, report.saved), ...next])]
    : [];
}

const section = (paint: ChalkInstance, heading: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', paint.bold(heading), ...lines] : [];

/** For one problem, only the students whose mark is not the score already shown. */
function marksLines(paint: ChalkInstance, report: GradeReport): string[] {
  const marks = marksToShow(report)?.filter((mark) => report.assignment || isAdjusted(mark));
  if (!marks) return [];
  const table = marksTable(marks).map((cells) => cells.map((cell) => visible(clip(cell, 80))));
  const widths = (table[0] as string[]).map((_, column) =>
    Math.max(...table.map((cells) => stringWidth(cells[column] ?? ''))),
  );
  const [headings = '', ...rows] = table.map((cells) =>
    cells
      .map((cell, column) => {
        const gap = ' '.repeat((widths[column] as number) - stringWidth(cell));
        return column === 0 || column === cells.length - 1 ? cell + gap : gap + cell;
      })
      .join('  ')
      .trimEnd(),
  );
  const remarks = [
    rows.some((row) => row.includes('*')) && OVERRIDE_LEGEND,
    report.assignment && termsText(report.assignment),
  ];
  return [paint.dim(headings), ...rows, ...remarks.flatMap((remark) => (remark ? paint.dim(remark) : []))];
}

function toMarkLines({ students = [] }: GradeReport, sheet: string | undefined): string[] {
  const unmarked = students.filter(({ status }) => status === 'unmarked');
  if (!sheet || unmarked.length === 0) return [];
  const parts = new Set(
    unmarked.flatMap(({ problems }) => problems.flatMap((each) => (each.isUnmarked ? each.problem : []))),
  );
  return [
    `${[...parts].join(', ')}: ${plural(unmarked.length, 'student')}.`,
    `Fill in the sheet, and grade again with ${theOption('adjustments', thePath(sheet))}`,
    unmarked.some(({ score }) => score !== null)
      ? 'Their totals count only what is marked so far, in every file written.'
      : `Until then they have no total, and no mark to upload. For totals of what is marked so far, add ${theOption('markedSoFar')}`,
  ].map(visible);
}

function deadlineLines(paint: ChalkInstance, report: GradeReport, command = `${theOption('atDeadline')}`): string[] {
  const changes = changeTexts(report, report.changesAtDeadline ?? []);
  const lines = changes.length > 0 ? [...changes, `To grade everyone so: ${command}`] : [];
  return section(
    paint,
    'Graded as it was at the deadline, this work would score differently',
    indent(lines.map(visible)),
  );
}

/** What is left for the teacher to do, and the class in one line. `atDeadline` is the command that grades so. */
export function classSummaryLines(
  paint: ChalkInstance,
  report: GradeReport,
  markingSheet?: string,
  atDeadline?: string,
): string[] {
  const { results, students = [], warnings, runs, interrupted } = report;
  const scores = students.flatMap(({ score, status }) => (status === 'unmarked' ? [] : (score ?? [])));
  const attention = [
    ...resultsToLookAt(
      results.filter(({ status }) => status !== 'not-judged'),
      report,
    ).flatMap(({ result, problem }) => attentionLines(paint, result, problem)),
    ...students.flatMap((student) =>
      student.notes.length > 0
        ? [`${paint.yellow('!')} ${nameOf({ student })}`, ...indent(indent(student.notes.map(visible)))]
        : [],
    ),
    ...warnings.map((warning) => `${paint.yellow('!')} ${visible(warning)}`),
  ];
  const mean =
    scores.length > 0 ? `, mean ${roundPoints(scores.reduce((sum, score) => sum + score) / scores.length)}` : '';
  return [
    ...section(
      paint,
      report.assignment ? visible(report.assignment.title) : 'Adjusted',
      interrupted ? [] : marksLines(paint, report),
    ),
    ...section(paint, 'For you to look at', attention),
    ...section(paint, 'Still to mark', interrupted ? [] : indent(toMarkLines(report, markingSheet))),
    ...deadlineLines(paint, report, atDeadline),
    ...huntLines(paint, report),
    ...similarLines(paint, report),
    ...section(paint, 'Changed since the last run', indent(changeTexts(report).map(visible))),
    ...section(paint, 'The upload replaces these marks in the roster', indent(replacementTexts(report).map(visible))),
    ...(interrupted ? [] : handBackLines(paint, report)),
    '',
    `${scores.length} of ${plural(students.length, 'student')} graded${mean}.  ${paint.dim(`${plural(runs.fresh, 'case')} run, ${runs.cached} from the cache`)}`,
  ];
}
