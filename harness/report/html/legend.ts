import { FAILURES, verdictName } from '../../model/verdict.ts';
import { OVERRIDE_LEGEND } from '../marks.ts';
import { badge } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { Board } from './page-data.ts';
import type { CaseFailures } from './statistics.ts';

export const KEYS_HINT = html`<span class="keys screen-only"><kbd>/</kbd> search, arrow keys move, <kbd>Enter</kbd> opens or sorts</span>`;

function casesLeftOut({ columns }: Board, cases: CaseFailures[]): Content {
  if (columns.length === cases.length) return undefined;
  const counts = cases.map(({ failed }) => failed.length);
  const fewest = Math.min(...columns.map((column) => counts[column] ?? 0));
  const tied = counts.filter((count, column) => count === fewest && !columns.includes(column)).length;
  const tie = fewest === 0 ? ' Nobody failed the rest.' : tied > 0 && ` Of the rest, ${tied} tied for the last place.`;
  return html`<span class="screen-only">These are the ${columns.length} most failed of ${cases.length} cases.${tie} Open a row, or print, for all.</span>`;
}

/** Explains the signs that this grid has, and no others. */
export function legend(board: Board, cases: CaseFailures[]): Markup {
  // A row in which nothing ran gives the reason in place of its cells.
  const cells = board.rows.flatMap((row) => (row.cells.some(Boolean) ? row.cells : []));
  const seen = new Set([...cells, ...board.rows.flatMap(({ verdict }) => verdict ?? [])]);
  const failures = FAILURES.filter((verdict) => seen.has(verdict));
  return html`<p class="legend flow muted">
    ${seen.has('AC') && html`<span><span class="badge AC">✓</span> accepted</span>`}
    ${failures.map((verdict) => html`<span>${badge(verdict)} ${verdictName(verdict)}</span>`)}
    ${board.rows.some((row) => row.hasCounterexample) && html`<span><span class="alert">⚑</span> has a counterexample</span>`}
    ${board.rows.some((row) => row.isGiven) && html`<span>${OVERRIDE_LEGEND}</span>`}
    ${seen.has(null) && html`<span>– not run</span>`}
    ${casesLeftOut(board, cases)}
    ${KEYS_HINT}
  </p>`;
}
