import { commentsOf } from '../../../model/marks.ts';
import { clockText, signed } from '../../marks.ts';
import { badge } from '../labels.ts';
import { type Content, html, type Markup } from '../markup.ts';
import type { MarkRow, MarkSheet } from '../page-data.ts';
import { hasExtension, isRescored, type ShownPart } from '../shown-mark.ts';
import { COMMON_SORT_KEYS, figure, heading, nameCell, type SortKey, type Table } from './table.ts';

interface Column extends SortKey<MarkRow> {
  key: string;
  title: string;
  outOf?: number;
  /** The class of its cells. */
  kind: string;
  content(row: MarkRow): Content;
}

function partColumn({ problem, title, maxScore }: ShownPart, place: number): Column {
  return {
    key: `part:${problem}`,
    title,
    outOf: maxScore,
    kind: 'number',
    isLargestFirst: true,
    sortValue: ({ mark }) => mark.problems[place]?.rawScore ?? null,
    content({ mark, outcomes }) {
      const part = mark.problems[place] as ShownPart;
      const { verdict, outcome = part.isUnmarked && mark.status } = outcomes[place] ?? {};
      // Most work is accepted, and the eye should go to the rest.
      const remark = verdict
        ? verdict !== 'AC' && badge(verdict)
        : outcome && html`<span class="muted">${outcome}</span>`;
      return [remark, figure(part.rawScore, isRescored(part))];
    },
  };
}

/** What stands between the parts and the final mark. Each is there only if some student has it. */
const OPTIONAL_COLUMNS: Column[] = [
  {
    key: 'penalty',
    title: 'Penalty',
    kind: 'number',
    isLargestFirst: true,
    sortValue: ({ mark }) => mark.penalty || null,
    content: ({ mark }) => signed(-mark.penalty),
  },
  {
    key: 'added',
    title: 'Added',
    kind: 'number',
    isLargestFirst: true,
    sortValue: ({ mark }) => mark.added || null,
    content: ({ mark }) => signed(mark.added),
  },
  {
    key: 'submitted',
    title: 'Handed in',
    kind: 'remark',
    isLargestFirst: true,
    sortValue: ({ mark }) => (mark.submitted ? Date.parse(mark.submitted) : null),
    content: ({ mark }) => [
      mark.submitted && clockText(mark.submitted),
      hasExtension(mark) && html` <span class="tag">extension</span>`,
    ],
  },
  {
    key: 'comment',
    title: 'Comment',
    kind: 'remark prose',
    sortValue: ({ mark }) => commentsOf(mark).join(' ') || null,
    content: ({ mark }) => commentsOf(mark).join(' ').replace(/\s+/g, ' '),
  },
];

/** The final mark stands beside the name, so that the narrowest screen has both. */
export function marksTable({ rows }: MarkSheet): Table<MarkRow> {
  const { problems = [], maxScore } = rows[0]?.mark ?? {};
  const final: Column = {
    key: 'score',
    title: 'Final',
    outOf: maxScore,
    kind: 'number final',
    isLargestFirst: true,
    sortValue: ({ score }) => score,
    content: ({ score, isGiven }) => figure(score, isGiven),
  };
  const used = OPTIONAL_COLUMNS.filter((column) => rows.some((row) => column.sortValue(row) !== null));
  const columns = [final, ...problems.map(partColumn), ...used];
  const headings = columns.map(({ key, kind, title, outOf }) =>
    heading(key, kind, html`<bdi>${title}</bdi>${outOf !== undefined && html` <small>/ ${outOf}</small>`}`, title),
  );
  const head = html`<tr>${heading('name', 'name', 'Student')}${headings}</tr>`;
  const cells = (row: MarkRow): Markup[] =>
    columns.map(({ kind, content }) => html`<td class="${kind}">${content(row)}</td>`);
  const body = (shown: MarkRow[]): Markup => html`${shown.map((row) => html`<tr>${nameCell(row)}${cells(row)}</tr>`)}`;
  return {
    label: 'Marks by student and part',
    rows,
    sortKeys: new Map<string, SortKey<MarkRow>>([
      ...COMMON_SORT_KEYS,
      ...columns.map((each) => [each.key, each] as const),
    ]),
    head: () => head,
    body,
    printed: (shown) => html`<table class="marks"><thead>${head}</thead><tbody>${body(shown)}</tbody></table>`,
  };
}
