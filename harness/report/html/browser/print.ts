// Paper does not scroll or unfold, so it gets copies that are laid out for it. styles/print.css swaps them in.
import { html, type Markup } from '../markup.ts';
import type { Board, Row } from '../page-data.ts';
import { find } from './dom.ts';
import { tableHead } from './headings.ts';
import { tableRows } from './table.ts';

/** How many cases fit across A4 or Letter: beside the totals in the first table, and in each later one. */
const [FIRST_CASES, LATER_CASES] = [14, 22];
/** A longer heading becomes a number, which a note above the table spells out. */
const HEADING_LETTERS = 28;

export function whenPrinting(paper: HTMLElement, draw: (paper: HTMLElement) => void): void {
  addEventListener('beforeprint', () => draw(paper));
  addEventListener('afterprint', () => paper.replaceChildren());
}

function sheet(board: Board, rows: Row[], start: number, end: number): Markup {
  const columns = [...board.cases.keys()].slice(start, end);
  const footnotes: Markup[] = [];
  const shorten = (label: string, column: number): string => {
    if (label.length <= HEADING_LETTERS) return label;
    footnotes.push(html`<li><b>#${column + 1}</b> <bdi>${board.cases[column]}</bdi></li>`);
    return `#${column + 1}`;
  };
  const layout = { columns, hasTotals: start === 0, shorten };
  const head = tableHead(board, layout);
  const isPart = columns.length < board.cases.length;
  return html`${isPart && html`<h3>Cases ${start + 1} to ${start + columns.length} of ${board.cases.length}</h3>`}
    <ul>${footnotes}</ul>
    <table>${head}<tbody>${tableRows(board, layout, rows)}</tbody></table>`;
}

/** These rows with every case, in as many tables as that takes. */
export function printedGrid(board: Board, rows: Row[], search: string): Markup {
  const sheets = [sheet(board, rows, 0, FIRST_CASES)];
  for (let start = FIRST_CASES; start < board.cases.length; start += LATER_CASES)
    sheets.push(sheet(board, rows, start, start + LATER_CASES));
  return html`${search.trim() && html`<p>Only those found by “<bdi>${search}</bdi>”.</p>`}${sheets}`;
}

/** An open result or pair prints in place of the report, under the report's title. */
export function startPrinting(): void {
  whenPrinting(find(document, '.paper.opened'), (paper) => {
    const parts = document.querySelectorAll('main > header, dialog[open] article > *');
    paper.replaceChildren(...Array.from(parts, (part) => part.cloneNode(true)));
  });
  // The style sheet unfolds these too, but only in recent browsers.
  addEventListener('beforeprint', () => {
    const folded = [...document.querySelectorAll('details')].filter(({ open }) => !open);
    const setOpen = (isOpen: boolean): void => {
      for (const each of folded) each.open = isOpen;
    };
    setOpen(true);
    addEventListener('afterprint', () => setOpen(false), { once: true });
  });
}
