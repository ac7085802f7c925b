import Papa from 'papaparse';
import { isPointsRow } from './assignment.ts';
import type { RosterPlan } from './plan-roster.ts';
import { type SheetRow, tidy } from './sheet.ts';

/** After `Student` and `ID`, in the order and spelling that Canvas demands. */
const IDENTITY = ['SIS User ID', 'SIS Login ID', 'Section'];

/**
 * A file for Canvas's import with the new marks and nothing else, or undefined for another kind of roster. Canvas
 * takes every cell for a mark, even an empty one, so other columns and rows would undo marks given since the export.
 */
export function canvasImport({ roster, entered }: RosterPlan): Buffer | undefined {
  const { kind, sheet, column, matches } = roster;
  if (kind !== 'canvas') return undefined;
  const headings = sheet.header.cells.map((cell) => tidy(cell).toLowerCase());
  const identityOf = ({ cells }: SheetRow): string[] =>
    IDENTITY.map((heading) => tidy(cells[headings.indexOf(heading.toLowerCase())]));
  const scores = new Map(Array.from(entered, ([id, { score }]) => [matches?.get(id), score]));
  const maximum = sheet.rows.find(isPointsRow)?.cells[column];
  const rows = [
    ['Student', 'ID', ...IDENTITY, sheet.header.cells[column]?.trim()],
    ...(maximum ? [['Points Possible', '', ...IDENTITY.map(() => ''), tidy(maximum)]] : []),
    ...roster.students
      .filter((student) => scores.has(student))
      .map((student) => [student.name, student.id, ...identityOf(student.row), scores.get(student)]),
  ];
  return Buffer.from(`${Papa.unparse(rows, { newline: '\n', escapeFormulae: true })}\n`);
}
