import type { Verdict } from '../../../model/verdict.ts';
import { formatMemory } from '../../plain-text.ts';
import { badge, lateTag } from '../labels.ts';
import { html, type Markup } from '../markup.ts';
import type { Board, Row } from '../page-data.ts';
import { type Layout, namesIn, startsGroup } from './headings.ts';

/** The columns before the first case. */
export const LEADING_COLUMNS = 3;

function nameCell({ name, id, hasNamesake, late }: Row): Markup {
  const shownId = id !== name && id;
  return html`<th scope="row" class="name" title="${name}${shownId && ` (${shownId})`}"><div>
    <bdi>${name}</bdi>${hasNamesake && shownId && html`<span class="tag id">${shownId}</span>`}${lateTag(late)}
  </div></th>`;
}

function resultCells({ score, verdict, outcome, expected, hasCounterexample }: Row, hasCases: boolean): Markup {
  return html`<td class="number">${score ?? '–'}</td>
    <td class="verdict">
      ${verdict ? badge(verdict) : !hasCases && outcome}
      ${expected && html` <b class="alert">not ${expected}</b>`}
      ${hasCounterexample && html` <abbr class="alert" title="has a counterexample">⚑</abbr>`}
    </td>`;
}

function caseCell(verdict: Verdict | null | undefined, isFirst: boolean | undefined): Markup {
  const text = verdict === 'AC' ? '✓' : (verdict ?? '–');
  return html`<td class="cell ${verdict}${isFirst && ' first'}">${text}</td>`;
}

function usageCells({ cpuMs, memoryKiB }: Row): Markup {
  return html`<td class="number muted first">${cpuMs !== null && `${cpuMs} ms`}</td>
    <td class="number muted">${memoryKiB !== null && formatMemory(memoryKiB)}</td>`;
}

export function tableRows(board: Board, layout: Layout, rows: Row[]): Markup {
  const { columns, hasTotals } = layout;
  const isFirst = namesIn(board, layout).map((_, place, names) => startsGroup(names, place));
  const tableRow = (row: Row): Markup => {
    const cases = row.cells.some(Boolean)
      ? columns.map((column, place) => caseCell(row.cells[column], isFirst[place]))
      : columns.length > 0 && html`<td colspan="${columns.length}" class="muted first">${row.outcome}</td>`;
    return html`<tr>${nameCell(row)}${hasTotals && resultCells(row, columns.length > 0)}${cases}${hasTotals && usageCells(row)}</tr>`;
  };
  return html`${rows.map(tableRow)}`;
}
