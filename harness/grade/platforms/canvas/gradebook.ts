import Papa from 'papaparse';
import { isPointsRow } from '../../roster/points.ts';
import type { RosterPlan } from '../../roster/roster.ts';
import { headingOf, type Sheet, type SheetRow, tidyCell } from '../../roster/sheet.ts';
import { studentIn } from '../../roster/student-in.ts';
import type { Gradebook, ScoreHeading } from '../platform.ts';

const TOTAL = /\b(current|final) (score|points|grade)$|^override (score|grade|status)$/i;
/** After `Student` and `ID`, in the order and spelling that Canvas demands. */
const IDENTITY = ['SIS User ID', 'SIS Login ID', 'Section'];

function recognises({ fields, header, rows }: Sheet): boolean {
  const hasNames = fields.includes('student') || fields.includes('lastName');
  const hasAssignment = header.cells.some((cell, index) => !fields[index] && tidyCell(cell));
  return fields.includes('id') && (rows.some(isPointsRow) || (hasNames && fields.includes('section') && hasAssignment));
}

/** `Lab 1 (501)` */
function readHeading(heading: string): ScoreHeading | undefined {
  const match = /\s*\((\d+)\)$/.exec(heading);
  return match ? { title: heading.slice(0, match.index), id: match[1] } : undefined;
}

/**
 * The new marks and nothing else. Canvas takes every cell for a mark, even an empty one, so other columns and rows
 * would undo marks given since the export.
 */
function upload({ roster, entered }: RosterPlan): Buffer {
  const { sheet, column, matches } = roster;
  const headings = sheet.header.cells.map((cell) => tidyCell(cell).toLowerCase());
  const identityOf = ({ cells }: SheetRow): string[] =>
    IDENTITY.map((heading) => tidyCell(cells[headings.indexOf(heading.toLowerCase())]));
  const scores = new Map(Array.from(entered, ([id, { score }]) => [matches?.get(id), score]));
  const maximum = sheet.rows.find(isPointsRow)?.cells[column];
  const rows = [
    ['Student', 'ID', ...IDENTITY, sheet.header.cells[column]?.trim()],
    ...(maximum ? [['Points Possible', '', ...IDENTITY.map(() => ''), tidyCell(maximum)]] : []),
    ...roster.students
      .filter((student) => scores.has(student))
      .map((student) => [student.name, student.id, ...identityOf(student.row), scores.get(student)]),
  ];
  return Buffer.from(`${Papa.unparse(rows, { newline: '\n', escapeFormulae: true })}\n`);
}

export const gradebook: Gradebook = {
  recognises,
  studentIn: (sheet, row) => studentIn(sheet, row, ['id']),
  readHeading,
  isComputed: (heading) => TOTAL.test(heading),
  scoreColumns(sheet, free) {
    const numbered = free.filter((column) => readHeading(headingOf(sheet, column)));
    return numbered.length > 0 ? numbered : free;
  },
  upload,
  uploadName: 'canvas-import.csv',
};
