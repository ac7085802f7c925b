import { html } from '../markup.ts';
import type { Board } from '../page-data.ts';
import { type Selection, startControls } from './controls.ts';
import { Cursor } from './cursor.ts';
import type { Details, Walk } from './details.ts';
import { closest, fill, find } from './dom.ts';
import { tableHead } from './headings.ts';
import { printedGrid, whenPrinting } from './print.ts';
import { resultItem } from './results.ts';
import { LEADING_COLUMNS, tableRows } from './table.ts';

/** Rows are drawn as they come into reach, so a large class is as quick as a small one. */
const ROWS_AT_ONCE = 60;

/** Brings one problem's grid to life. Returns a way to get the walks through its rows: those shown, then all. */
export function startGrid(section: HTMLElement, board: Board, details: Details): () => Walk[] {
  const table = find<HTMLTableElement>(section, 'table');
  const [scroller, search] = [find(section, '.scroller'), find<HTMLInputElement>(section, 'input')];
  const layout = { columns: board.columns, hasTotals: true };
  fill(table, html`${tableHead(board, layout)}<tbody></tbody>`);
  const body = find<HTMLTableSectionElement>(table, 'tbody');
  const cursor = new Cursor(table, drawThrough);
  let selection: Selection = { rows: [] };

  function drawThrough(row: number): void {
    const drawn = body.rows.length;
    if (row < drawn) return;
    body.insertAdjacentHTML(
      'beforeend',
      tableRows(board, layout, selection.rows.slice(drawn, row + ROWS_AT_ONCE)).source,
    );
  }

  function walkDown(column: number): Walk {
    return { items: selection.rows.map(resultItem), onClose: (place) => cursor.moveTo(place, column) };
  }

  startControls(section, board, (chosen) => {
    selection = chosen;
    body.replaceChildren();
    scroller.scrollTop = 0;
    drawThrough(0);
    cursor.restore();
  });
  body.addEventListener('click', (event) => {
    const cell = closest(event, 'td, th');
    if (!(cell instanceof HTMLTableCellElement)) return;
    const column = cell.matches('.cell') ? board.columns[cell.cellIndex - LEADING_COLUMNS] : undefined;
    const caseName = column === undefined ? selection.caseName : board.cases[column];
    details.open(walkDown(cell.cellIndex), (cell.parentElement as HTMLTableRowElement).sectionRowIndex, caseName);
  });
  search.addEventListener('keydown', (event) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    cursor.moveTo(0, 0);
  });
  scroller.addEventListener('scroll', () => {
    if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) drawThrough(body.rows.length);
  });
  whenPrinting(find(section, '.paper'), (paper) => fill(paper, printedGrid(board, selection.rows, search.value)));
  return () => [walkDown(0), { items: board.rows.map(resultItem), onClose: () => search.focus() }];
}
