import type { StudentResult } from '../../model/grade.ts';
import { rewriteColumn } from './rewrite.ts';
import type { Roster } from './roster.ts';
import { type Row, tidy } from './sheet.ts';

/** Two decimals, which is what the platforms keep, and never over the maximum, which Moodle would skip. */
function scaled(score: number, maxScore: number, points = maxScore): number {
  const hundredths = Math.round(Number(((score / maxScore) * points * 100).toPrecision(12)));
  return Math.min(hundredths / 100, points);
}

/** The teacher's own file with the scores in it. Call `matchRoster` first. */
export function fillRoster(roster: Roster, results: StudentResult[]): Buffer {
  const { sheet, column, matches, decimalMark } = roster;
  if (!matches) throw new Error('fillRoster needs matchRoster to have run on this roster.');
  const values = new Map<Row, string>();
  if (column === sheet.header.cells.length) {
    values.set(sheet.header, 'Score');
    for (const { row } of roster.students) values.set(row, '');
  }
  for (const { student, score, maxScore } of results) {
    const match = matches.get(student.id);
    if (!match || score === null || !(maxScore > 0)) continue;
    if (/^(ex|excused|exempt)$/i.test(tidy(match.row.cells[column]))) continue;
    values.set(match.row, String(scaled(score, maxScore, match.points)).replace('.', decimalMark));
  }
  return rewriteColumn(sheet, column, values);
}
