import { html, type Markup } from '../markup.ts';
import { type Board, caseKey, isFailure, type ResultRow } from '../page-data.ts';
import { tableHead } from './board-head.ts';
import { LEADING_COLUMNS, tableRows } from './board-rows.ts';
import { COMMON_SORT_KEYS, type SortKey, type Table } from './table.ts';

/** How many cases fit across A4 or Letter: beside the totals in the first table, and in each later one. */
const [FIRST_CASES, LATER_CASES] = [14, 22];
/** A longer heading becomes a number, which a note above the table spells out. */
const HEADING_LETTERS = 28;

function sheet(board: Board, rows: ResultRow[], start: number, end: number): Markup {
  const columns = [...board.cases.keys()].slice(start, end);
  const footnotes: Markup[] = [];
  const shorten = (label: string, column: number): string => {
    if (label.length <= HEADING_LETTERS) return label;
    footnotes.push(html`<li><b>#${column + 1}</b> <bdi>${board.cases[column]}</bdi></li>`);
    return `#${column + 1}`;
  };
  const layout = { columns, hasTotals: start === 0, shorten };
  const head = tableHead(board, layout);
  const isPart = columns.length < board.cases.length;
  return html`${isPart && html`<h3>Cases ${start + 1} to ${start + columns.length} of ${board.cases.length}</h3>`}
    <ul>${footnotes}</ul>
    <table><thead>${head}</thead><tbody>${tableRows(board, layout, rows)}</tbody></table>`;
}

/** These rows with every case, in as many tables as that takes. */
function printedGrid(board: Board, rows: ResultRow[]): Markup {
  const sheets = [sheet(board, rows, 0, FIRST_CASES)];
  for (let start = FIRST_CASES; start < board.cases.length; start += LATER_CASES)
    sheets.push(sheet(board, rows, start, start + LATER_CASES));
  return html`${sheets}`;
}

/** Whoever sorts by a case is looking for those who failed it. */
function byCase(column: number): SortKey<ResultRow> {
  return { sortValue: ({ cells }) => (cells[column] ? `${Number(cells[column] === 'AC')}${cells[column]}` : null) };
}

export function boardTable(board: Board): Table<ResultRow> {
  const { noun, problem, rows, cases, columns } = board;
  const layout = { columns, hasTotals: true };
  return {
    label: `Verdicts by ${noun} and case`,
    problem,
    rows,
    sortKeys: new Map<string, SortKey<ResultRow>>([
      ...COMMON_SORT_KEYS,
      ['verdict', { sortValue: ({ outcome }) => outcome }],
      ['time', { sortValue: ({ cpuMs }) => cpuMs, isLargestFirst: true }],
      ['memory', { sortValue: ({ memoryKiB }) => memoryKiB, isLargestFirst: true }],
      ...cases.map((name, column) => [caseKey(name), byCase(column)] as const),
    ]),
    head: () => tableHead(board, layout),
    body: (shown) => tableRows(board, layout, shown),
    printed: (shown) => printedGrid(board, shown),
    caseAt: (cellIndex) => cases[columns[cellIndex - LEADING_COLUMNS] ?? -1],
    failing(key) {
      const column = cases.map(caseKey).indexOf(key);
      const caseName = cases[column];
      return caseName === undefined
        ? undefined
        : { rows: rows.filter(({ cells }) => isFailure(cells[column])), caseName };
    },
  };
}
