import { InputError } from '../../model/errors.ts';
import { type Phrase, phrase, theOption } from '../../model/phrase.ts';
import { PLATFORMS, platformCalled } from '../platforms/table.ts';
import { isPointsRow } from './points.ts';
import type { Roster } from './roster.ts';
import { headingOf, type SheetRow, tidyCell } from './sheet.ts';

type RosterSheet = Pick<Roster, 'platform' | 'sheet'>;

/** Its whole heading, its title or its id. Never a part: `Lab 1` must not pick `Lab 10`. */
function namesOf(heading: string): string[] {
  const readings = PLATFORMS.flatMap(({ gradebook }) => gradebook?.readHeading?.(heading) ?? []);
  return [heading, ...readings.flatMap(({ title, id }) => [title, id ?? title])].map((name) => name.toLowerCase());
}

export function pickColumn({ platform, sheet }: RosterSheet, file: Phrase, wanted?: string): number {
  const gradebook = platformCalled(platform)?.gradebook;
  const headings = sheet.header.cells.map(tidyCell);
  const free = [...headings.keys()].filter((index) => {
    const heading = headings[index];
    return heading && !gradebook?.isComputed?.(heading) && [undefined, 'grade', 'score'].includes(sheet.fields[index]);
  });
  const usual = gradebook?.scoreColumns(sheet, free) ?? free.filter((index) => sheet.fields[index] === 'score');
  const found =
    wanted === undefined
      ? usual
      : free.filter((index) => namesOf(headings[index] ?? '').includes(tidyCell(wanted).toLowerCase()));
  if (found.length === 1 && found[0] !== undefined) return found[0];
  if (!gradebook && wanted === undefined && found.length === 0) return headings.length;
  const offered = [found, usual, free].find((columns) => columns.length > 0) ?? [];
  const fix =
    offered.length > 0
      ? phrase`Give ${theOption('column')} one of: ${offered.map((index) => `"${headings[index]}"`).join(', ')}.`
      : 'Create the assignment on the course platform, and export the file again.';
  const named = wanted === undefined ? 'for an assignment' : `called "${wanted}"`;
  throw new InputError(
    'bad-file',
    phrase`${file} has ${found.length > 0 ? 'several columns' : 'no column'} ${named}.`,
    fix,
  );
}

/** The maximum as the file writes it for this student, and the line that it is on. */
export function statedPoints(
  { platform, sheet }: RosterSheet,
  column: number,
): (row: SheetRow) => { text: string; line: number } {
  const inHeading = platformCalled(platform)?.gradebook?.readHeading?.(headingOf(sheet, column))?.maximum;
  if (inHeading !== undefined) return () => ({ text: inHeading, line: sheet.header.line });
  const pointsRow = sheet.rows.find(isPointsRow);
  if (pointsRow) return () => ({ text: tidyCell(pointsRow.cells[column]), line: pointsRow.line });
  return (row) => ({ text: tidyCell(row.cells[sheet.fields.indexOf('maximum')]), line: row.line });
}
