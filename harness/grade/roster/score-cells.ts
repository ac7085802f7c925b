import { type CellEdit, excerptOf } from './rewrite.ts';
import type { RosterPlan } from './roster.ts';
import type { SheetRow } from './sheet.ts';

export function scoreCells({ roster, entered }: RosterPlan): CellEdit[] {
  const { sheet, column, matches, decimalMark } = roster;
  const values = new Map<SheetRow, string>();
  if (column === sheet.header.cells.length) {
    values.set(sheet.header, 'Score');
    for (const { row } of roster.students) values.set(row, '');
  }
  for (const [id, { score }] of entered) {
    const row = matches?.get(id)?.row;
    if (row) values.set(row, String(score).replace('.', decimalMark));
  }
  return Array.from(values, ([row, value]) => ({ row, column, value }));
}

/** The rows with a new score, and the columns to keep beside it. A whole gradebook would undo marks given since its export. */
export function newScoresOnly(plan: RosterPlan, isKept: (column: number) => boolean): Buffer {
  const { sheet, column } = plan.roster;
  const columns = [...sheet.fields.keys()].filter((index) => index === column || isKept(index));
  return excerptOf(sheet, columns, scoreCells(plan));
}
