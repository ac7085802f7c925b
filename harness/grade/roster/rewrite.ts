import type { Sheet, SheetRow } from './sheet.ts';
import { savedLike } from './sheet-bytes.ts';

interface Span {
  start: number;
  end: number;
}

export interface CellEdit {
  row: SheetRow;
  column: number;
  value: string;
}

/** Where each cell lies in the text, quotes included. The parser gives values only. */
function spansOf({ text, delimiter }: Sheet, row: SheetRow): Span[] {
  let next = row.start;
  return row.cells.map((cell) => {
    const start = next;
    let end = start + (text[start] === '"' ? cell.replaceAll('"', '""').length + 2 : cell.length);
    while (end < text.length && text[end] !== delimiter && text[end] !== '\n') end++;
    next = end + 1;
    return { start, end };
  });
}

function editOf(sheet: Sheet, { row, column, value }: CellEdit, filled: number): Span & { text: string } {
  const spans = spansOf(sheet, row);
  const rowEnd = spans.at(-1)?.end ?? row.start;
  const span = spans[column] ?? { start: rowEnd, end: rowEnd };
  const old = sheet.text.slice(span.start, span.end);
  const padding = sheet.delimiter.repeat(Math.max(0, column + 1 - Math.max(spans.length, filled)));
  // Line ends are put back by counting, so any inside the cell have to stay.
  const lost = Math.max(0, old.split('\n').length - value.split('\n').length);
  const content = value + '\n'.repeat(lost);
  const needsQuotes = old.startsWith('"') || content.includes(sheet.delimiter) || /["\n]/.test(content);
  return { ...span, text: padding + (needsQuotes ? `"${content.replaceAll('"', '""')}"` : content) };
}

/** Splices the values in. Writing the table out afresh would change its quoting, and maybe more. */
export function rewriteCells(sheet: Sheet, cells: CellEdit[]): Buffer {
  const sorted = cells.toSorted((left, right) => left.row.start - right.row.start || left.column - right.column);
  const edits = sorted.map((cell, index) => {
    // A short row may have grown by the edit before.
    const before = sorted[index - 1];
    return editOf(sheet, cell, before?.row === cell.row ? before.column + 1 : 0);
  });
  let text = '';
  let copied = 0;
  for (const edit of edits) {
    text += sheet.text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return savedLike(sheet, text + sheet.text.slice(copied));
}

/** The header and the rows of these cells, with just these columns, each quoted as it was. */
export function excerptOf(sheet: Sheet, columns: number[], cells: CellEdit[]): Buffer {
  const lineOf = (row: SheetRow, cell?: CellEdit): string => {
    const texts = spansOf(sheet, row).map(({ start, end }) => sheet.text.slice(start, end));
    if (cell) texts[cell.column] = editOf(sheet, cell, cell.column + 1).text;
    return `${columns.map((column) => texts[column] ?? '').join(sheet.delimiter)}\n`;
  };
  const sorted = cells.toSorted((left, right) => left.row.start - right.row.start);
  return savedLike(sheet, [lineOf(sheet.header), ...sorted.map((cell) => lineOf(cell.row, cell))].join(''));
}
