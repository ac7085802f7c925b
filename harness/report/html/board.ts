import { STATUS_NAMES } from '../../model/grade.ts';
import { peakOf } from '../../model/result.ts';
import { plural } from '../../model/text.ts';
import { FAILURES, verdictName } from '../../model/verdict.ts';
import { badge } from './labels.ts';
import { html, type Markup } from './markup.ts';
import { overview } from './overview.ts';
import { packed } from './pack.ts';
import type { Board, Row } from './page-data.ts';
import { type CaseFailures, type Entry, failuresByCase, mostFailedFirst, nameOf, scoreOf } from './statistics.ts';

const MOST_COLUMNS = 60;

function columnsOf(cases: CaseFailures[]): string[] {
  const chosen = new Set(mostFailedFirst(cases).slice(0, MOST_COLUMNS));
  return cases.filter((each) => chosen.has(each)).map(({ name }) => name);
}

/** The folders that all of the paths start with, which would only crowd the grid. */
function sharedFolder(paths: string[]): string {
  const parentOf = (path: string): string => path.replace(/[^/\\]*[/\\]?$/, '');
  const isShared = (folder: string): boolean => paths.every((path) => path.startsWith(folder) && path !== folder);
  let folder = parentOf(paths[0] ?? '');
  while (folder && !isShared(folder)) folder = parentOf(folder);
  return folder;
}

function rowOf(entry: Entry, columns: string[], folder: string): Row {
  const { index, verdict, expected, cases } = entry;
  const student = 'student' in entry ? entry.student : undefined;
  const status = 'status' in entry ? entry.status : 'graded';
  const verdicts = new Map(cases.map((each) => [each.name, each.verdict]));
  const most = (key: 'cpuMs' | 'memoryKiB'): number | null => (cases.length > 0 ? peakOf(cases, key) : null);
  return {
    index,
    name: nameOf(entry).slice(folder.length),
    id: student?.id,
    late: student?.late,
    score: scoreOf(entry),
    verdict,
    outcome: status === 'graded' && verdict ? verdictName(verdict) : STATUS_NAMES[status],
    expected: expected === verdict ? undefined : expected,
    hasCounterexample: entry.counterexample !== undefined,
    cells: columns.map((name) => verdicts.get(name) ?? null),
    cpuMs: most('cpuMs'),
    memoryKiB: most('memoryKiB'),
  };
}

function legend(rows: Row[], caseCount: number): Markup {
  const seen = new Set(rows.flatMap(({ verdict, cells }) => [verdict, ...cells]));
  const failures = FAILURES.filter((verdict) => seen.has(verdict));
  return html`<p class="legend flow muted">
    <span><span class="badge AC">✓</span> accepted</span>
    ${failures.map((verdict) => html`<span>${badge(verdict)} ${verdictName(verdict)}</span>`)}
    ${rows.some((row) => row.hasCounterexample) && html`<span><span class="alert">⚑</span> has a counterexample</span>`}
    ${seen.has(null) && html`<span>– not run</span>`}
    ${caseCount > MOST_COLUMNS && html`<span>These are the ${MOST_COLUMNS} most failed of ${caseCount} cases. Open a row for all.</span>`}
    <span class="keys"><kbd>/</kbd> search, arrow keys move, <kbd>Enter</kbd> opens or sorts</span>
  </p>`;
}

/** One problem's overview and grid. The page's script fills the table in. */
export function boardSection(entries: Entry[], noun: Board['noun']): Markup {
  const cases = failuresByCase(entries);
  const columns = columnsOf(cases);
  const folder = noun === 'solution' ? sharedFolder(entries.map(nameOf)) : '';
  const board: Board = { noun, columns, rows: entries.map((entry) => rowOf(entry, columns, folder)) };
  return html`<div class="board">
    ${overview(entries, cases, noun)}
    <section class="panel results">
      <div class="toolbar flow">
        <h2><span role="status">${plural(entries.length, noun)}</span></h2>
        <button type="button" class="chip" hidden></button>
        <input type="search" aria-label="Search ${noun}s" placeholder="Search by name or verdict">
      </div>
      <div class="scroller"><table role="grid" aria-label="Verdicts by ${noun} and case"></table></div>
      ${legend(board.rows, cases.length)}
    </section>
    ${packed('board', board)}
  </div>`;
}
