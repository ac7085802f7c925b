import { plural } from '../../../model/text.ts';
import { html } from '../markup.ts';
import type { Board, Row } from '../page-data.ts';
import { Cursor } from './cursor.ts';
import type { Details } from './details.ts';
import { closest, fill, find } from './dom.ts';
import { type Selection, type SortKey, selectRows } from './selection.ts';
import { LEADING_COLUMNS, tableHead, tableRows } from './table.ts';

/** Rows are drawn as they come into reach, so a large class is as quick as a small one. */
const ROWS_AT_ONCE = 60;
const LARGEST_FIRST: SortKey[] = ['score', 'cpuMs', 'memoryKiB'];

/** Brings one problem's grid, search box and overview to life. */
export function startGrid(section: HTMLElement, board: Board, details: Details): void {
  const table = find<HTMLTableElement>(section, 'table');
  const scroller = find(section, '.scroller');
  const search = find<HTMLInputElement>(section, 'input');
  const chip = find(section, '.chip');
  fill(table, html`${tableHead(board)}<tbody></tbody>`);
  const body = find<HTMLTableSectionElement>(table, 'tbody');
  const cursor = new Cursor(table, drawThrough);
  const selection: Selection = { search: search.value, sortKey: 'name', isDescending: false };
  let rows: Row[] = [];

  function drawThrough(row: number): void {
    const drawn = body.rows.length;
    if (row >= drawn)
      body.insertAdjacentHTML('beforeend', tableRows(board, rows.slice(drawn, row + ROWS_AT_ONCE)).source);
  }

  function select(change: Partial<Selection>): void {
    const { sortKey, isDescending } = Object.assign(selection, change);
    rows = selectRows(board.rows, selection);
    body.replaceChildren();
    scroller.scrollTop = 0;
    drawThrough(0);
    cursor.restore();
    table.querySelector('[aria-sort]')?.removeAttribute('aria-sort');
    find(table, `[data-sort="${sortKey}"]`).ariaSort = isDescending ? 'descending' : 'ascending';
    const all = plural(board.rows.length, board.noun);
    find(section, '[role="status"]').textContent = rows.length < board.rows.length ? `${rows.length} of ${all}` : all;
  }

  function sortBy(key: string): void {
    const sortKey = /^\d/.test(key) ? Number(key) : (key as SortKey);
    const isDescending = sortKey === selection.sortKey ? !selection.isDescending : LARGEST_FIRST.includes(sortKey);
    select({ sortKey, isDescending });
  }

  function filterBy(button: HTMLElement | undefined): void {
    for (const each of section.querySelectorAll('[data-rows]')) each.ariaPressed = String(each === button);
    chip.hidden = !button;
    fill(
      chip,
      html`<span class="spoken">Clear filter: </span>${button?.dataset.label} <span aria-hidden="true">×</span>`,
    );
    select({ only: button && new Set(button.dataset.rows?.split(' ').map(Number)) });
    if (button) chip.scrollIntoView({ block: 'nearest' });
  }

  function open(cell: HTMLTableCellElement): void {
    const start = (cell.parentElement as HTMLTableRowElement).sectionRowIndex;
    const caseName = cell.matches('.cell') ? board.columns[cell.cellIndex - LEADING_COLUMNS] : undefined;
    const onClose = (place: number): void => cursor.moveTo(place, cell.cellIndex);
    details.open({ indexes: rows.map(({ index }) => index), place: start, caseName, onClose });
  }

  section.addEventListener('click', (event) => {
    const key = closest(event, '[data-sort]')?.dataset.sort;
    const filter = closest(event, '[data-rows]');
    const cell = closest(event, 'tbody td, tbody th');
    if (key) sortBy(key);
    if (filter) filterBy(filter.ariaPressed === 'true' ? undefined : filter);
    if (cell instanceof HTMLTableCellElement) open(cell);
  });
  chip.addEventListener('click', () => {
    filterBy(undefined);
    search.focus();
  });
  search.addEventListener('input', () => select({ search: search.value }));
  search.addEventListener('keydown', (event) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    cursor.moveTo(0, 0);
  });
  scroller.addEventListener('scroll', () => {
    if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) drawThrough(body.rows.length);
  });
  select({});
}
