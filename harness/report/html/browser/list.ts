import { html } from '../markup.ts';
import type { List } from '../page-data.ts';
import { boardTable } from '../tables/board-table.ts';
import { marksTable } from '../tables/marks-table.ts';
import type { Table } from '../tables/table.ts';
import { type Selection, startControls } from './controls.ts';
import { Cursor } from './cursor.ts';
import type { Details, Walk } from './details.ts';
import { closest, fill, find } from './dom.ts';
import { keepPlace, scrollOf } from './place.ts';
import { whenPrinting } from './print.ts';
import { subjectItem } from './subjects.ts';

/** Rows are drawn as they come into reach, so a large class is as quick as a small one. */
const ROWS_AT_ONCE = 60;

/** Brings a list to life. Returns a way to get the walks through its rows: those shown, then all. */
export function startList(section: HTMLElement, list: List, details: Details): () => Walk[] {
  const tables = list.views.map((view): Table => (view.kind === 'marks' ? marksTable(view) : boardTable(view)));
  const element = find<HTMLTableElement>(section, 'table');
  const [scroller, search] = [find(section, '.scroller'), find<HTMLInputElement>(section, 'input')];
  const [head, body] = [element.createTHead(), element.createTBody()];
  const cursor = new Cursor(element, drawThrough);
  let selection: Selection;
  /** Where the cursor goes back to when the details close. */
  let openedColumn = 0;

  function drawThrough(row: number): void {
    const drawn = body.rows.length;
    if (row < drawn) return;
    body.insertAdjacentHTML('beforeend', selection.table.body(selection.rows.slice(drawn, row + ROWS_AT_ONCE)).source);
  }

  function show(chosen: Selection): void {
    const { table, order } = chosen;
    if (table !== selection?.table) {
      fill(head, table.head());
      element.ariaLabel = table.label;
      element.classList.toggle('marks', table.problem === undefined);
    }
    selection = chosen;
    const direction = order.isDescending ? 'descending' : 'ascending';
    for (const each of head.querySelectorAll<HTMLElement>('[data-sort]'))
      each.ariaSort = each.dataset.sort === order.key ? direction : null;
    body.replaceChildren();
    scroller.scrollTop = 0;
    drawThrough(0);
    cursor.restore();
  }

  function walks(): [Walk, Walk] {
    const { table, rows } = selection;
    const problem = tables.length > 1 ? table.problem : undefined;
    return [
      { items: rows.map((row) => subjectItem(row, problem)), onClose: (place) => cursor.moveTo(place, openedColumn) },
      { items: table.rows.map((row) => subjectItem(row, problem)), onClose: () => search.focus() },
    ];
  }

  startControls(section, list, tables, show);
  body.addEventListener('click', (event) => {
    const cell = closest(event, 'td, th');
    if (!(cell instanceof HTMLTableCellElement)) return;
    const caseName = cell.matches('.cell') ? selection.table.caseAt?.(cell.cellIndex) : selection.caseName;
    openedColumn = cell.cellIndex;
    details.open(walks()[0], (cell.parentElement as HTMLTableRowElement).sectionRowIndex, caseName);
  });
  search.addEventListener('keydown', (event) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    cursor.moveTo(0, 0);
  });
  scroller.addEventListener('scroll', () => {
    if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) drawThrough(body.rows.length);
  });
  keepPlace(`${list.prefix}list`, {
    read: () => [...scrollOf(scroller), body.rows.length],
    restore([left = 0, top = 0, drawn = 0]) {
      drawThrough(drawn - 1);
      scroller.scrollTo(left, top);
    },
  });
  whenPrinting(find(section, '.paper'), (paper) => {
    const found = search.value.trim() && html`<p>Only those found by “<bdi>${search.value}</bdi>”.</p>`;
    fill(paper, html`${found}${selection.table.printed(selection.rows)}`);
  });
  return walks;
}
