import { commentCells } from './moodle.ts';
import type { RosterPlan } from './plan-roster.ts';
import { type CellEdit, rewriteCells } from './rewrite.ts';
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

/** The teacher's own file with the scores in it. */
export function fillRoster(plan: RosterPlan): Buffer {
  return rewriteCells(plan.roster.sheet, [...scoreCells(plan), ...commentCells(plan.roster, plan.marks)]);
}
