import Papa from 'papaparse';
import { InputError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { readBytes } from '../../system/files.ts';
import { type Field, fieldOf, type Headings, headerScore, plainHeading } from './headings.ts';
import { decodeSheet } from './sheet-bytes.ts';

const MAX_ROSTER_MIB = 32;
const MAX_TITLE_ROWS = 30;
const DELIMITERS = [',', ';', '\t', '|'];

export interface SheetRow {
  /** Counted from 1. */
  line: number;
  /** Where it starts in the sheet's text. */
  start: number;
  cells: string[];
  hasBrokenQuotes: boolean;
}

export interface Sheet<F extends string = Field> {
  bytes: Buffer;
  /** The label that the user gave, if any. */
  encoding?: string;
  /** With LF line ends and no BOM. */
  text: string;
  delimiter: string;
  header: SheetRow;
  fields: (F | undefined)[];
  /** The headings did not name the fields. */
  isKnownByRows: boolean;
  /** Below the header. */
  rows: SheetRow[];
}

function parseRows(text: string, delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
  let start = 0;
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      rows.push({ line, start, cells: data, hasBrokenQuotes: errors.length > 0 });
      line += text.slice(start, meta.cursor).split('\n').length - 1;
      start = meta.cursor;
    },
  });
  return rows;
}

/** A row whose cells have slipped would get its score in the wrong column. */
function faultOf(row: SheetRow, header: SheetRow): string | undefined {
  if (row.hasBrokenQuotes) return 'has an unmatched quotation mark';
  return row.cells.slice(header.cells.length).some((cell) => cell.trim())
    ? 'has more cells than the header'
    : undefined;
}

/** Reads the table with the delimiter, and from the row, that give the most known headings. */
export function readSheet<F extends string>(file: string, headings: Headings<F>, encoding?: string): Sheet<F> {
  if (/\.(xlsx|ods|numbers)$/i.test(file)) {
    throw new InputError('bad-file', phrase`${thePath(file)} is a workbook, not a CSV file.`, 'Save it as CSV UTF-8.');
  }
  const bytes = readBytes(file, MAX_ROSTER_MIB);
  const text = decodeSheet(file, bytes, encoding);
  const readings = DELIMITERS.flatMap((delimiter) => {
    const all = parseRows(text, delimiter);
    const cells = all.map((row) => row.cells);
    return all.slice(0, MAX_TITLE_ROWS).flatMap((header, index) => {
      const named = header.cells.map((cell) => fieldOf(cell, headings));
      const shown = headings.fromRows?.(header.cells, cells.slice(index + 1), named);
      const score = headerScore(shown ?? named, headings);
      if (score === 0) return [];
      const rows = all.slice(index + 1);
      const table = { delimiter, header, rows, fields: shown ?? named, isKnownByRows: shown !== undefined };
      return [{ ...table, score, faulty: [header, ...rows].find((row) => faultOf(row, header)) }];
    });
  });
  // On a tie the higher row wins: taking a student's row for the header would lose everyone above it.
  const [best] = readings.sort(
    (left, right) =>
      right.score - left.score ||
      left.header.line - right.header.line ||
      Number(Boolean(left.faulty)) - Number(Boolean(right.faulty)),
  );
  if (!best)
    throw new InputError('bad-file', phrase`${thePath(file)} ${headings.noHeader.fault}.`, headings.noHeader.fix);
  const { score, faulty, ...table } = best;
  if (faulty) {
    const fix = 'Export it again, or save it from a spreadsheet as CSV UTF-8.';
    throw new InputError(
      'bad-file',
      phrase`${thePath(file)}, line ${faulty.line}, ${faultOf(faulty, table.header)}.`,
      fix,
    );
  }
  return { bytes, encoding, text, ...table };
}

export function tidyCell(cell = ''): string {
  return cell.normalize().replace(/\s+/g, ' ').trim();
}

export const headingOf = ({ header }: Sheet<string>, column: number): string => tidyCell(header.cells[column]);

/** `plain` is in lower case, without spaces or punctuation. */
export const hasHeading = ({ header }: Sheet, plain: string): boolean => header.cells.map(plainHeading).includes(plain);

/** The row's non-empty values under these fields, in the order asked for. */
export function valuesOf<F extends string>({ fields }: Sheet<F>, row: SheetRow, ...wanted: NoInfer<F>[]): string[] {
  return wanted
    .flatMap((field) => row.cells.filter((_, index) => fields[index] === field).map(tidyCell))
    .filter(Boolean);
}
