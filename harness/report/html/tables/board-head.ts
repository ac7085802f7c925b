import { groupOf } from '../../../model/group.ts';
import { withoutGroup } from '../case-list.ts';
import { capitalised } from '../labels.ts';
import { html, type Markup } from '../markup.ts';
import { type Board, caseKey } from '../page-data.ts';
import { shortNames } from '../short-names.ts';
import { heading } from './table.ts';

/** What one table has beside the names. */
export interface Layout {
  /** Places among the board's cases. */
  columns: number[];
  /** Score, verdict, time and memory. */
  hasTotals: boolean;
  /** Makes a case's heading short enough. By default it is cut. */
  shorten?: (label: string, column: number) => string;
}

const LETTERS_PER_COLUMN = 2.5;
const HEADING_LETTERS = 18;

export const namesIn = ({ cases }: Board, { columns }: Layout): string[] =>
  columns.map((column) => cases[column] ?? '');

export function startsGroup(names: string[], place: number): boolean {
  return place === 0 || groupOf(names[place - 1] ?? '') !== groupOf(names[place] ?? '');
}

/** A group too narrow for its name is named in its cases' headings instead. */
function isCramped(names: string[], group: string): boolean {
  return group.length > LETTERS_PER_COLUMN * names.filter((name) => groupOf(name) === group).length;
}

/** In the middle, since names often differ only at the end. */
function cut(label: string): string {
  const letters = [...label];
  if (letters.length <= HEADING_LETTERS) return label;
  return [...letters.slice(0, HEADING_LETTERS - 6), '…', ...letters.slice(-5)].join('');
}

function groupHeadings(names: string[]): Markup[] {
  const starts = [...names.keys()].filter((place) => startsGroup(names, place));
  return starts.map((start, place) => {
    const [group, span] = [groupOf(names[start] ?? ''), (starts[place + 1] ?? names.length) - start];
    return html`<th colspan="${span}" scope="colgroup" class="first" title="${group}"><span class="label">${!isCramped(names, group) && group}</span></th>`;
  });
}

export function tableHead(board: Board, layout: Layout): Markup {
  const { columns, hasTotals, shorten = cut } = layout;
  const [names, short] = [namesIn(board, layout), shortNames(board.cases)];
  const cases = names.map((name, place) => {
    const ending = short.get(name) as string;
    const label = ending !== name || isCramped(names, groupOf(name)) ? ending : withoutGroup(name);
    const text = shorten(label, columns[place] ?? 0);
    return heading(caseKey(name), startsGroup(names, place) ? 'cell first' : 'cell', text, name);
  });
  return html`<tr class="groups">
      <td class="name"></td>${hasTotals && html`<td colspan="2"></td>`}
      ${groupHeadings(names)}${hasTotals && html`<td colspan="2" class="first"></td>`}
    </tr>
    <tr>
      ${heading('name', 'name', capitalised(board.noun))}
      ${hasTotals && [heading('score', 'number total', 'Score'), heading('verdict', 'total', 'Verdict')]}
      ${cases}
      ${hasTotals && heading('time', 'number first', 'Time', 'Time: the most CPU time on any case')}
      ${hasTotals && heading('memory', 'number', 'Memory', 'Memory: the most on any case')}
    </tr>`;
}
