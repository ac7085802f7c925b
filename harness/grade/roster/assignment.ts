import { InputError } from '../../model/errors.ts';
import type { Roster } from './roster.ts';
import { type Sheet, type SheetRow, tidy } from './sheet.ts';

const CANVAS_ID = /\s*\((\d+)\)$/;
const CANVAS_TOTAL = /\b(current|final) (score|points|grade)$|^override (score|grade|status)$/i;
const BLACKBOARD_POINTS = /\s*\[Total Pts: *(?:up to )?([\d.,]*)[^\]]*\] *(?:\|(\d+))?$/i;
const BRIGHTSPACE_POINTS = /\s+Points Grade(?:\s*<(?:[^>]*?\bMaxPoints: *([\d.,]+))?[^>]*>)?$/i;

type Table = Pick<Roster, 'file' | 'kind' | 'sheet'>;

export function isPointsRow({ cells }: SheetRow): boolean {
  return cells.some((cell) => /^points possible\b/i.test(tidy(cell)));
}

export function kindOf({ fields, header, rows }: Sheet): Roster['kind'] {
  const hasCanvasNames = fields.includes('student') || fields.includes('lastName');
  const hasAssignment = header.cells.some((cell, index) => !fields[index] && tidy(cell));
  if (fields.includes('identifier') && (fields.includes('grade') || fields.includes('maximum'))) return 'moodle';
  if (fields.includes('username') && header.cells.some((cell) => BLACKBOARD_POINTS.test(tidy(cell))))
    return 'blackboard';
  if (fields.includes('lineEnd') || header.cells.some((cell) => BRIGHTSPACE_POINTS.exec(tidy(cell))?.[1]))
    return 'brightspace';
  if (!fields.includes('id')) return 'list';
  return rows.some(isPointsRow) || (hasCanvasNames && fields.includes('section') && hasAssignment) ? 'canvas' : 'list';
}

/** The columns that could take the scores without being asked for. */
function assignmentColumns({ kind, sheet }: Table, fillable: number[]): number[] {
  const heading = (index: number): string => tidy(sheet.header.cells[index]);
  if (kind === 'moodle') return fillable.filter((index) => sheet.fields[index] === 'grade');
  if (kind === 'list') return fillable.filter((index) => sheet.fields[index] === 'score');
  if (kind === 'blackboard') return fillable.filter((index) => /\[Total Pts: *\d/i.test(heading(index)));
  if (kind === 'brightspace') return fillable.filter((index) => BRIGHTSPACE_POINTS.test(heading(index)));
  const numbered = fillable.filter((index) => CANVAS_ID.test(heading(index)));
  return numbered.length > 0 ? numbered : fillable;
}

/** Its whole heading, its title or its id. Never a part: `Lab 1` must not pick `Lab 10`. */
function namesOf(heading: string): string[] {
  const id = CANVAS_ID.exec(heading)?.[1] ?? BLACKBOARD_POINTS.exec(heading)?.[2];
  const suffix = [CANVAS_ID, BLACKBOARD_POINTS, BRIGHTSPACE_POINTS].find((each) => each.test(heading));
  const title = suffix ? heading.replace(suffix, '') : heading;
  return [heading, title, id ?? heading].map((name) => name.toLowerCase());
}

export function pickColumn(table: Table, wanted?: string): number {
  const { file, kind, sheet } = table;
  const headings = sheet.header.cells.map(tidy);
  const fillable = [...headings.keys()].filter((index) => {
    const heading = headings[index] ?? '';
    const isTotal = kind === 'canvas' && CANVAS_TOTAL.test(heading);
    return heading && !isTotal && [undefined, 'grade', 'score'].includes(sheet.fields[index]);
  });
  const usual = assignmentColumns(table, fillable);
  const found =
    wanted === undefined
      ? usual
      : fillable.filter((index) => namesOf(headings[index] ?? '').includes(tidy(wanted).toLowerCase()));
  if (found.length === 1 && found[0] !== undefined) return found[0];
  if (kind === 'list' && wanted === undefined && found.length === 0) return headings.length;
  const offered = [found, usual, fillable].find((columns) => columns.length > 0) ?? [];
  const fix =
    offered.length > 0
      ? `Give --column one of: ${offered.map((index) => `"${headings[index]}"`).join(', ')}.`
      : 'Create the assignment on the course platform, and export the file again.';
  const named = wanted === undefined ? 'for an assignment' : `called "${wanted}"`;
  throw new InputError(`${file} has ${found.length > 0 ? 'several columns' : 'no column'} ${named}.`, fix);
}

/** Whether an upload with this column could change something other than the assignment's marks. */
export function holdsOtherMarks({ kind, sheet }: Table, index: number): boolean {
  if (kind === 'brightspace') return sheet.fields[index] === undefined;
  const heading = tidy(sheet.header.cells[index]);
  return BLACKBOARD_POINTS.test(heading) || /\|\d+$/.test(heading);
}

/** The maximum as the file writes it for this student, and the line that it is on. */
export function statedPoints(
  { kind, sheet }: Table,
  column: number,
): (row: SheetRow) => { text: string; line: number } {
  if (kind === 'blackboard' || kind === 'brightspace') {
    const text =
      (kind === 'blackboard' ? BLACKBOARD_POINTS : BRIGHTSPACE_POINTS).exec(tidy(sheet.header.cells[column]))?.[1] ??
      '';
    return () => ({ text, line: sheet.header.line });
  }
  const pointsRow = sheet.rows.find(isPointsRow);
  if (pointsRow) return () => ({ text: tidy(pointsRow.cells[column]), line: pointsRow.line });
  return (row) => ({ text: tidy(row.cells[sheet.fields.indexOf('maximum')]), line: row.line });
}
