import type { CellEdit } from '../../roster/rewrite.ts';
import type { RosterPlan } from '../../roster/roster.ts';

/** The class tells our paragraph from the teacher's at a regrade. A spreadsheet runs nothing that starts with `<`. */
const OPENING = '<p class="tiltyard">';
const OUR_PARAGRAPH = new RegExp(` ?${OPENING}.*?</p>`, 'g');
const AFTER_TEACHER = '-- ';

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
export function commentCells({ roster: { sheet, matches }, marks }: RosterPlan): CellEdit[] {
  const column = sheet.fields.indexOf('comments');
  if (column < 0) return [];
  return marks.flatMap(({ id, comment = '' }) => {
    const row = matches?.get(id)?.row;
    const old = row?.cells[column] ?? '';
    const value = withComment(old, comment.trim(), sheet.encoding !== undefined);
    return row && value !== old ? [{ row, column, value }] : [];
  });
}
