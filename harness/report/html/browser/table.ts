import { groupOf } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { formatMemory } from '../../plain-text.ts';
import { withoutGroup } from '../case-list.ts';
import { badge, capitalised, lateTag } from '../labels.ts';
import { type Content, html, type Markup } from '../markup.ts';
import type { Board, Row } from '../page-data.ts';
import { shortNames } from '../short-names.ts';
import type { SortKey } from './selection.ts';

/** The columns before the first case. */
export const LEADING_COLUMNS = 3;
const LETTERS_PER_COLUMN = 3;
const HEADING_LETTERS = 18;

function startsGroup(columns: string[], column: number): boolean {
  return column === 0 || groupOf(columns[column - 1] ?? '') !== groupOf(columns[column] ?? '');
}

/** A group too narrow for its name is named in its cases' headings instead. */
function isCramped(columns: string[], group: string): boolean {
  return group.length > LETTERS_PER_COLUMN * columns.filter((name) => groupOf(name) === group).length;
}

/** Cut in the middle, since names often differ only at the end. */
function shortened(name: string): string {
  const letters = [...name];
  return letters.length <= HEADING_LETTERS
    ? name
    : [...letters.slice(0, HEADING_LETTERS - 6), '…', ...letters.slice(-5)].join('');
}

function groupHeadings(columns: string[]): Markup[] {
  const starts = [...columns.keys()].filter((column) => startsGroup(columns, column));
  return starts.map((start, place) => {
    const [group, span] = [groupOf(columns[start] ?? ''), (starts[place + 1] ?? columns.length) - start];
    return html`<th colspan="${span}" scope="colgroup" class="first" title="${group}"><span class="label">${!isCramped(columns, group) && group}</span></th>`;
  });
}

export function tableHead({ noun, columns }: Board): Markup {
  const heading = (key: SortKey, kind: string, text: string, title = text): Markup =>
    html`<th scope="col" class="${kind}" data-sort="${key}" title="${title}" aria-label="${title}" tabindex="-1"><span>${text}</span></th>`;
  const short = shortNames(columns);
  const labelOf = (name: string): string => {
    const ending = short.get(name) as string;
    return ending !== name || isCramped(columns, groupOf(name)) ? ending : withoutGroup(name);
  };
  const cases = columns.map((name, column) =>
    heading(column, startsGroup(columns, column) ? 'cell first' : 'cell', shortened(labelOf(name)), name),
  );
  return html`<thead>
    <tr class="groups"><td class="name"></td><td colspan="2"></td>${groupHeadings(columns)}<td colspan="2" class="first"></td></tr>
    <tr>
      ${heading('name', 'name', capitalised(noun))}${heading('score', 'number', 'Score')}${heading('outcome', '', 'Verdict')}
      ${cases}
      ${heading('cpuMs', 'number first', 'Time', 'Time: the most CPU time on any case')}
      ${heading('memoryKiB', 'number', 'Memory', 'Memory: the most on any case')}
    </tr>
  </thead>`;
}

function caseCell(verdict: Verdict | null, isFirst: boolean): Markup {
  const text = verdict === 'AC' ? '✓' : (verdict ?? '–');
  return html`<td class="cell ${verdict}${isFirst && ' first'}">${text}</td>`;
}

export function tableRows({ columns }: Board, rows: Row[]): Markup {
  const isFirst = columns.map((_, column) => startsGroup(columns, column));
  const tableRow = (row: Row): Markup => {
    const { index, name, id, late, score, verdict, expected, cells, cpuMs, memoryKiB } = row;
    const results: Content = cells.some(Boolean)
      ? cells.map((cell, column) => caseCell(cell, isFirst[column] === true))
      : columns.length > 0 && html`<td colspan="${columns.length}" class="muted first">${row.outcome}</td>`;
    return html`<tr data-index="${index}">
      <th scope="row" class="name" title="${name}${id && id !== name && ` (${id})`}"><div><bdi>${name}</bdi>${lateTag(late)}</div></th>
      <td class="number">${score ?? '–'}</td>
      <td>
        ${verdict ? badge(verdict) : columns.length === 0 && row.outcome}
        ${expected && html` <b class="alert">not ${expected}</b>`}
        ${row.hasCounterexample && html` <abbr class="alert" title="has a counterexample">⚑</abbr>`}
      </td>
      ${results}
      <td class="number muted first">${cpuMs !== null && `${cpuMs} ms`}</td>
      <td class="number muted">${memoryKiB !== null && formatMemory(memoryKiB)}</td>
    </tr>`;
  };
  return html`${rows.map(tableRow)}`;
}
