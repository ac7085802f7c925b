import { listed } from '../../model/text.ts';
import type { CellEdit } from './rewrite.ts';
import type { Roster, ScoreToEnter } from './roster.ts';
import { valuesOf } from './sheet.ts';

/** The class tells our paragraph from the teacher's at a regrade. A spreadsheet runs nothing that starts with `<`. */
const OPENING = '<p class="tiltyard">';
const OUR_PARAGRAPH = new RegExp(` ?${OPENING}.*?</p>`, 'g');
const AFTER_TEACHER = '-- ';

const TICK_BOX = '"Allow updating records that have been modified more recently in Moodle than in the spreadsheet"';

/** Moodle compares each row's date with its own, and reads dates only in English. Feedback files set that date too. */
function uploadAdvice(isEnglish: boolean): string {
  const order = 'Upload the worksheet before feedback.zip. Moodle skips the row of anyone who';
  return isEnglish
    ? `${order} got a grade or feedback after the worksheet was downloaded. To regrade, download a new worksheet, or tick ${TICK_BOX}, which also overwrites marks given since.`
    : `${order} has a grade or feedback already, since it cannot read this worksheet's dates. To regrade, use a new worksheet and also tick ${TICK_BOX}.`;
}

/** On one line. A legacy encoding may lack a letter, so there all but ASCII is escaped. */
function htmlOf(comment: string, isLegacy: boolean): string {
  const unsafe = isLegacy ? /[&<>"\\]|[^ -~]/gu : /[&<>"\\]/g;
  const escaped = (line: string): string =>
    line.replace(/\p{Cc}/gu, ' ').replace(unsafe, (character) => `&#${character.codePointAt(0)};`);
  return comment
    .split(/\r\n?|\n/)
    .map(escaped)
    .join('<br>');
}

/** Moodle's next worksheet may have our comment without its tags. */
function endsWithComment(cell: string, comment: string, html: string): boolean {
  const squashed = (text: string): string => text.replace(/\s/g, '');
  const old = squashed(cell.replace(/<\/?(p|br)\b[^<>]*>/g, ''));
  return [comment, html.replaceAll('<br>', '')]
    .map(squashed)
    .some((ours) => old === ours || old.endsWith(squashed(AFTER_TEACHER) + ours));
}

function withComment(cell: string, comment: string, isLegacy: boolean): string {
  const teachers = cell.replace(OUR_PARAGRAPH, '');
  const html = htmlOf(comment, isLegacy);
  if (!comment || endsWithComment(teachers, comment, html)) return teachers;
  return teachers.trim() ? `${teachers} ${OPENING}${AFTER_TEACHER}${html}</p>` : `${OPENING}${html}</p>`;
}

/** The cells of a Moodle worksheet's comments column that change. */
export function commentCells({ kind, sheet, matches }: Roster, marks: ScoreToEnter[]): CellEdit[] {
  const column = sheet.fields.indexOf('comments');
  if (kind !== 'moodle' || column < 0) return [];
  return marks.flatMap(({ id, comment = '' }) => {
    const row = matches?.get(id)?.row;
    const old = row?.cells[column] ?? '';
    const value = withComment(old, comment.trim(), sheet.encoding !== undefined);
    return row && value !== old ? [{ row, column, value }] : [];
  });
}

/** What Moodle will not take from the filled worksheet. `scores` are the grades that go in, by student id. */
export function moodleWarnings(
  { file, sheet, matches }: Roster,
  marks: ScoreToEnter[],
  scores: Map<string, { score: number }>,
): string[] {
  const entered = [...scores.keys()];
  const warnings = entered.length > 0 ? [uploadAdvice(!sheet.isKnownByRows)] : [];
  // Its importer tests the parsed grade for truth, so no way of writing 0 gets through.
  const zeros = entered.filter((id) => scores.get(id)?.score === 0);
  if (zeros.length > 0)
    warnings.push(
      `The newest Moodle skips a grade of 0. After the upload, check the grades of ${listed(zeros, zeros.length)}, and enter 0 by hand where it is missing.`,
    );
  const locked = entered.filter((id) => {
    const row = matches?.get(id)?.row;
    return row && /^no$/i.test(valuesOf(sheet, row, 'changeable')[0] ?? '');
  });
  if (locked.length > 0) {
    const who = listed(locked, locked.length);
    warnings.push(`Moodle will skip the grades of ${who}, which are locked or overridden in its gradebook.`);
  }
  if (!sheet.fields.includes('comments') && marks.some(({ comment }) => comment?.trim())) {
    const fix = 'Turn on "Feedback comments" in the assignment, and download the worksheet again.';
    warnings.push(`${file} has no column for comments, so none was entered. ${fix}`);
  }
  return warnings;
}
