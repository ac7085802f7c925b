import { InputError } from '../../model/errors.ts';
import { type Phrase, phrase, theOption } from '../../model/phrase.ts';
import { type Sheet, type SheetRow, tidyCell } from './sheet.ts';

/** The row below the header that gives each assignment's maximum. */
export function isPointsRow({ cells }: SheetRow): boolean {
  return cells.some((cell) => /^points possible\b/i.test(tidyCell(cell)));
}

/** What a number could mean. The last mark is the decimal one, but `1,000` and `1.000` can be read both ways. */
function readingsOf(text: string): number[] {
  const [, whole, fraction = ''] = /^(\d+|\d{1,3}(?:[., '’]\d{3})+)(?:[.,](\d+))?$/.exec(text) ?? [];
  if (whole === undefined) return [];
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}`);
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(text) ? [value, value * 1000] : [value];
}

/** A cell's number, if it has one that can be read in one way only. */
export function numberInCell(cell: string): number | undefined {
  const [value, other] = readingsOf(cell.replace(/^-/, ''));
  if (value === undefined || other !== undefined) return undefined;
  return cell.startsWith('-') ? -value : value;
}

/** The maximum from the file, or else from --points. `where` is the file and line, for messages. */
export function resolvePoints(text: string, given: number | undefined, where: Phrase): number {
  const readings = readingsOf(text).filter((value) => value > 0);
  const [stated, other] = readings;
  if (given !== undefined) {
    if (stated === undefined || readings.some((value) => Math.abs(value - given) < 1e-6)) return given;
    throw new InputError(
      'bad-usage',
      phrase`${where} gives ${text} as the maximum, but ${theOption('points')} is ${given}.`,
      phrase`Leave out ${theOption('points')}.`,
    );
  }
  if (stated !== undefined && other === undefined) return stated;
  const fault =
    stated === undefined
      ? `gives no maximum for the assignment${text && `, only "${text}"`}`
      : `gives the maximum as "${text}", which could be ${stated} or ${other}`;
  throw new InputError(
    'ambiguous',
    phrase`${where} ${fault}.`,
    phrase`Say what a full score is worth with ${theOption('points')}.`,
  );
}

/** A comma only where the file's own numbers have one: every platform reads a point. */
export function decimalMarkOf({ rows }: Sheet, maximum: string): string {
  const markOf = (cell: string): string | undefined => /^[\d., ]*\d([.,])\d{1,2}$/.exec(tidyCell(cell))?.[1];
  const marks = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell) => markOf(cell) ?? [])));
  return markOf(maximum) ?? (marks.has(',') && !marks.has('.') ? ',' : '.');
}
