import { commentCells } from './moodle.ts';
import { planRoster } from './plan-roster.ts';
import { rewriteCells } from './rewrite.ts';
import type { Mark, Roster } from './roster.ts';
import type { Row } from './sheet.ts';

export { planRoster, type RosterPlan } from './plan-roster.ts';
export type { Mark } from './roster.ts';

/** The teacher's own file with the scores in it. Call `matchRoster` first. */
export function fillRoster(roster: Roster, marks: Mark[]): Buffer {
  const { sheet, column, matches, decimalMark } = roster;
  const values = new Map<Row, string>();
  if (column === sheet.header.cells.length) {
    values.set(sheet.header, 'Score');
    for (const { row } of roster.students) values.set(row, '');
  }
  for (const [id, { score }] of planRoster(roster, marks).entered) {
    const row = matches?.get(id)?.row;
    if (row) values.set(row, String(score).replace('.', decimalMark));
  }
  const scores = Array.from(values, ([row, value]) => ({ row, column, value }));
  return rewriteCells(sheet, [...scores, ...commentCells(roster, marks)]);
}
