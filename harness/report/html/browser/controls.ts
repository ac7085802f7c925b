import { plural } from '../../../model/text.ts';
import { html } from '../markup.ts';
import { type Board, caseKey, isFailure, type Row } from '../page-data.ts';
import { follow, go, setting } from './address.ts';
import { closest, fill, find } from './dom.ts';
import { searchFor } from './search.ts';
import { orderAfterClick, orderFrom, sorted } from './sorting.ts';

export interface Selection {
  rows: Row[];
  /** The case that they were chosen for failing. */
  caseName?: string;
}

function filtered({ rows, cases }: Board, button: HTMLElement | undefined): Selection {
  if (!button) return { rows };
  const column = cases.map(caseKey).indexOf(button.dataset.filter ?? '');
  if (column >= 0) return { rows: rows.filter(({ cells }) => isFailure(cells[column])), caseName: cases[column] };
  const members = new Set(button.dataset.rows?.split(' '));
  return { rows: rows.filter(({ index }) => members.has(String(index))) };
}

/** Ties one problem's search box, headings and overview to the address, and says which rows they choose. */
export function startControls(section: HTMLElement, board: Board, onSelect: (selection: Selection) => void): void {
  const [SEARCH, SORT, ONLY] = [`${board.prefix}search`, `${board.prefix}sort`, `${board.prefix}only`];
  const [box, chip] = [find<HTMLInputElement>(section, 'input'), find(section, '.chip')];
  const buttons = [...section.querySelectorAll<HTMLElement>('[data-filter]')];
  const headings = [...section.querySelectorAll<HTMLElement>('[data-sort]')];
  /** Back undoes a search as a whole, and not letter by letter. */
  let typedAt: string | undefined;

  follow([SEARCH, SORT, ONLY], () => {
    const order = orderFrom(setting(SORT), board);
    const pressed = buttons.find(({ dataset }) => dataset.filter === setting(ONLY));
    const { rows: chosen, caseName } = filtered(board, pressed);
    const rows = sorted(chosen.filter(searchFor(setting(SEARCH))), order, board);
    const [direction, all] = [order.isDescending ? 'descending' : 'ascending', plural(board.rows.length, board.noun)];
    if (box.value !== setting(SEARCH)) box.value = setting(SEARCH);
    for (const each of headings) each.ariaSort = each.dataset.sort === order.key ? direction : null;
    for (const each of buttons) each.ariaPressed = String(each === pressed);
    chip.hidden = !pressed;
    fill(
      chip,
      html`<span class="spoken">Clear filter: </span>${pressed?.dataset.label} <span class="screen-only" aria-hidden="true">×</span>`,
    );
    find(section, '[role="status"]').textContent = rows.length < board.rows.length ? `${rows.length} of ${all}` : all;
    onSelect({ rows, caseName });
  });

  box.addEventListener('input', () => {
    go({ [SEARCH]: box.value }, box.value && typedAt === location.hash ? 'replace' : 'push');
    typedAt = box.value ? location.hash : undefined;
  });
  section.addEventListener('click', (event) => {
    const [key, filter] = [
      closest(event, '[data-sort]')?.dataset.sort,
      closest(event, '[data-filter]')?.dataset.filter,
    ];
    if (key) go({ [SORT]: orderAfterClick(key, orderFrom(setting(SORT), board)) });
    if (!filter) return;
    go({ [ONLY]: filter === setting(ONLY) ? '' : filter });
    chip.scrollIntoView({ block: 'nearest' });
  });
  chip.addEventListener('click', () => {
    go({ [ONLY]: '' });
    box.focus();
  });
}
