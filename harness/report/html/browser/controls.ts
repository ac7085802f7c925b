import { plural } from '../../../model/text.ts';
import { visible } from '../../plain-text.ts';
import { html } from '../markup.ts';
import type { List, Row } from '../page-data.ts';
import { searchFor } from '../tables/search.ts';
import { type Order, orderAfterClick, orderFrom, sorted } from '../tables/sorting.ts';
import type { Table } from '../tables/table.ts';
import { follow, go, setting } from './address.ts';
import { all, closest, fill, find } from './dom.ts';

export interface Selection {
  table: Table;
  order: Order;
  rows: Row[];
  /** The case that they were chosen for failing. */
  caseName?: string;
}

function filtered(table: Table, button: HTMLElement | undefined): Pick<Selection, 'rows' | 'caseName'> {
  if (!button) return { rows: table.rows };
  const members = new Set(button.dataset.rows?.split(' '));
  const failing = table.failing?.(button.dataset.filter ?? '');
  return failing ?? { rows: table.rows.filter(({ index }) => members.has(String(index))) };
}

/** Ties a list's tabs, search box, headings and overview to the address, and says which rows they choose. */
export function startControls(
  section: HTMLElement,
  { prefix, noun }: List,
  tables: Table[],
  onSelect: (selection: Selection) => void,
): void {
  const [PROBLEM, SEARCH, SORT, ONLY] = [`${prefix}problem`, `${prefix}search`, `${prefix}sort`, `${prefix}only`];
  const [box, chip] = [find<HTMLInputElement>(section, 'input'), find(section, '.chip')];
  const viewNames = tables.map(({ problem = '' }, place) => (place === 0 ? '' : visible(problem)));
  const viewNow = (): number => Math.max(0, viewNames.indexOf(setting(PROBLEM)));
  const tableNow = (): Table => tables[viewNow()] as Table;
  /** Back undoes a search as a whole, and not letter by letter. */
  let typedAt: string | undefined;

  follow([PROBLEM, SEARCH, SORT, ONLY], () => {
    const [view, table] = [String(viewNow()), tableNow()];
    const order = orderFrom(setting(SORT), table);
    const buttons = all(section, `[data-view="${view}"] [data-filter]`);
    const pressed = buttons.find(({ dataset }) => dataset.filter === setting(ONLY));
    const { rows: chosen, caseName } = filtered(table, pressed);
    const rows = sorted(chosen.filter(searchFor(setting(SEARCH))), order, table);
    if (box.value !== setting(SEARCH)) box.value = setting(SEARCH);
    for (const each of all(section, '[data-view]')) each.hidden = each.dataset.view !== view;
    for (const each of all(section, '.tabs button')) each.ariaPressed = String(each.dataset.tab === view);
    for (const each of buttons) each.ariaPressed = String(each === pressed);
    chip.hidden = !pressed;
    fill(
      chip,
      html`<span class="spoken">Clear filter: </span>${pressed?.dataset.label} <span class="screen-only" aria-hidden="true">×</span>`,
    );
    const whole = plural(table.rows.length, noun);
    find(section, '[role="status"]').textContent =
      rows.length < table.rows.length ? `${rows.length} of ${whole}` : whole;
    onSelect({ table, order, rows, caseName });
  });

  box.addEventListener('input', () => {
    go({ [SEARCH]: box.value }, box.value && typedAt === location.hash ? 'replace' : 'push');
    typedAt = box.value ? location.hash : undefined;
  });
  section.addEventListener('click', (event) => {
    const { sort, tab, filter } = closest(event, '[data-sort], [data-tab], [data-filter]')?.dataset ?? {};
    if (sort) go({ [SORT]: orderAfterClick(sort, orderFrom(setting(SORT), tableNow()), tableNow()) });
    if (tab) {
      go({ [PROBLEM]: viewNames[Number(tab)] ?? '', [ONLY]: '' });
      find(section, '.tabs [aria-pressed="true"]').focus();
    }
    if (filter) {
      go({ [ONLY]: filter === setting(ONLY) ? '' : filter });
      chip.scrollIntoView({ block: 'nearest' });
    }
  });
  chip.addEventListener('click', () => {
    go({ [ONLY]: '' });
    box.focus();
  });
}
