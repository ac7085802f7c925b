import { savedLike } from './encoding.ts';
import type { Row, Sheet } from './sheet.ts';

interface Span {
  start: number;
  end: number;
}

/** Where each cell lies in the text, quotes included. The parser gives values only. */
function spansOf({ text, delimiter }: Sheet, row: Row): Span[] {
  let next = row.start;
  return row.cells.map((cell) => {
    const start = next;
    let end = start + (text[start] === '"' ? cell.replaceAll('"', '""').length + 2 : cell.length);
    while (end < text.length && text[end] !== delimiter && text[end] !== '\n') end++;
    next = end + 1;
    return { start, end };
  });
}

function editOf(sheet: Sheet, row: Row, column: number, value: string): Span & { text: string } {
  const spans = spansOf(sheet, row);
  const rowEnd = spans.at(-1)?.end ?? row.start;
  const span = spans[column] ?? { start: rowEnd, end: rowEnd };
  const old = sheet.text.slice(span.start, span.end);
  const padding = sheet.delimiter.repeat(Math.max(0, column + 1 - spans.length));
  // Line ends are put back by counting, so any inside the cell have to stay.
  const content = value + old.replace(/[^\n]/g, '');
  return {
    ...span,
    text: padding + (old.startsWith('"') || value.includes(sheet.delimiter) ? `"${content}"` : content),
  };
}

/** Splices the values in. Writing the table out afresh would change its quoting, and maybe more. */
export function rewriteColumn(sheet: Sheet, column: number, values: Map<Row, string>): Buffer {
  const edits = Array.from(values, ([row, value]) => editOf(sheet, row, column, value));
  let text = '';
  let copied = 0;
  for (const edit of edits.sort((left, right) => left.start - right.start)) {
    text += sheet.text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return savedLike(sheet, text + sheet.text.slice(copied));
}
