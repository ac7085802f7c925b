// A list's table, as functions of plain data. Nothing in this folder touches the document.
import { lateTag } from '../labels.ts';
import { type Content, html, type Markup } from '../markup.ts';
import type { Row } from '../page-data.ts';

export interface SortKey<Line> {
  /** Null comes last in either direction. */
  sortValue(row: Line): string | number | null;
  isLargestFirst?: boolean;
}

export interface Table<Line extends Row = Row> {
  /** What a screen reader calls it. */
  label: string;
  /** Absent where it is of all problems. */
  problem?: string;
  rows: Line[];
  /** By the names that the headings and the page's address have. */
  sortKeys: Map<string, SortKey<Line>>;
  /** The rows of headings. */
  head(): Markup;
  body(rows: Line[]): Markup;
  /** On paper, with every column. */
  printed(rows: Line[]): Markup;
  caseAt?(cellIndex: number): string | undefined;
  /** Where the key is a case's. */
  failing?(key: string): { rows: Line[]; caseName: string } | undefined;
}

export const COMMON_SORT_KEYS: [string, SortKey<Row>][] = [
  ['name', { sortValue: ({ name }) => name }],
  ['score', { sortValue: ({ score }) => score, isLargestFirst: true }],
];

export function heading(key: string, kind: string, text: Content, title = String(text)): Markup {
  return html`<th scope="col" class="${kind}" data-sort="${key}" title="${title}" aria-label="${title}" tabindex="-1"><span>${text}</span></th>`;
}

export function nameCell({ name, id, hasNamesake, late }: Row): Markup {
  const shownId = id !== name && id;
  return html`<th scope="row" class="name" title="${name}${shownId && ` (${shownId})`}"><div>
    <bdi>${name}</bdi>${hasNamesake && shownId && html`<span class="tag id">${shownId}</span>`}${lateTag(late)}
  </div></th>`;
}

export function figure(score: number | null, isGiven?: boolean): Markup {
  return html`<span class="figure">${score ?? '–'}${isGiven && html`<abbr title="from the adjustments">*</abbr>`}</span>`;
}
