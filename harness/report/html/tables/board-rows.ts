import type { Verdict } from '../../../model/verdict.ts';
import { formatMemory } from '../../plain-text.ts';
import { badge } from '../labels.ts';
import { html, type Markup } from '../markup.ts';
import type { Board, ResultRow } from '../page-data.ts';
import { type Layout, namesIn, startsGroup } from './board-head.ts';
import { figure, nameCell } from './table.ts';

/** The columns before the first case. */
export const LEADING_COLUMNS = 3;

function resultCells(
  { score, isGiven, verdict, outcome, expected, hasCounterexample }: ResultRow,
  hasCases: boolean,
): Markup {
  return html`<td class="number">${figure(score, isGiven)}</td>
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

function usageCells({ cpuMs, memoryKiB }: ResultRow): Markup {
  return html`<td class="number muted first">${cpuMs !== null && `${cpuMs} ms`}</td>
    <td class="number muted">${memoryKiB !== null && formatMemory(memoryKiB)}</td>`;
}

export function tableRows(board: Board, layout: Layout, rows: ResultRow[]): Markup {
  const { columns, hasTotals } = layout;
  const isFirst = namesIn(board, layout).map((_, place, names) => startsGroup(names, place));
  const tableRow = (row: ResultRow): Markup => {
    const cases = row.cells.some(Boolean)
      ? columns.map((column, place) => caseCell(row.cells[column], isFirst[place]))
      : columns.length > 0 && html`<td colspan="${columns.length}" class="muted first">${row.outcome}</td>`;
    return html`<tr>${nameCell(row)}${hasTotals && resultCells(row, columns.length > 0)}${cases}${hasTotals && usageCells(row)}</tr>`;
  };
  return html`${rows.map(tableRow)}`;
}
