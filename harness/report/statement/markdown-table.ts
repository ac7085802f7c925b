// Markdown ends a cell at every `|`, even in a formula, and drops the cells that are then left over.
import { Tokenizer, type Tokens } from 'marked';
import { clip } from '../../model/text.ts';
import { leadingMath } from './markdown-maths.ts';

export type Table = Tokens.Table & { notes: string[] };

const ESCAPE = /^\\./;
const CODE = /^(`+)(?!`).+?(?<!`)\1(?!`)|^`+/;

/** The cells of a line. `keepsSpans` takes a `|` in a formula or in code for part of it. */
function cellsOf(line: string, keepsSpans: boolean): string[] {
  const cells = [''];
  for (let rest = line.trim(); rest; ) {
    const span = keepsSpans ? (leadingMath(rest)?.raw ?? CODE.exec(rest)?.[0]) : undefined;
    const piece = span ?? ESCAPE.exec(rest)?.[0] ?? rest.charAt(0);
    if (piece === '|') cells.push('');
    else cells[cells.length - 1] += piece;
    rest = rest.slice(piece.length);
  }
  return cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** A line that fits the table as it stands is read so, since `|5$|6$|` holds no formula. No cell is ever dropped. */
function rowOf(line: string, columns: number, notes: string[]): string[] {
  const [plain, spanned] = [cellsOf(line, false), cellsOf(line, true)];
  const cells = plain.length === columns ? plain : spanned;
  const shown = clip(line.trim(), 80);
  if (cells.length > columns) notes.push(`This row has more cells than its table has columns: ${shown}`);
  else if (cells.length > spanned.length)
    notes.push(`A | in this row ends a cell; if it is part of a formula or of code, write \\|: ${shown}`);
  return [...cells, ...Array<string>(Math.max(0, columns - cells.length)).fill('')];
}

/** Marked says where the table ends. It is shown a stand-in for the header, whose cells it might miscount. */
export function tableAt(tokenizer: Tokenizer, source: string): Table | undefined {
  const [, header, rule] = /^([^\n]+)\n([-:| \t]+)(?:\n|$)/.exec(source) ?? [];
  if (!header || !rule) return undefined;
  const columns = cellsOf(rule, false).length;
  const standIn = `|${'x|'.repeat(columns)}`;
  const found = Tokenizer.prototype.table.call(tokenizer, standIn + source.slice(header.length));
  if (!found) return undefined;
  const raw = header + found.raw.slice(standIn.length);
  const notes: string[] = [];
  const read = (line: string, isHeader: boolean): Tokens.TableCell[] =>
    rowOf(line, columns, notes).map((text) => ({
      text,
      tokens: tokenizer.lexer.inline(text),
      header: isHeader,
      align: null,
    }));
  const lines = raw.trimEnd().split('\n').slice(2);
  return { ...found, raw, header: read(header, true), rows: lines.map((line) => read(line, false)), notes };
}
