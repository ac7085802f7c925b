import { type Mark, planRoster } from './plan-roster.ts';
import { rewriteColumn } from './rewrite.ts';
import type { Roster } from './roster.ts';
import type { Row } from './sheet.ts';

export { type Mark, planRoster, type RosterPlan } from './plan-roster.ts';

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
  return rewriteColumn(sheet, column, values);
}
