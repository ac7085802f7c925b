import { STATUS_NAMES } from '../../model/grade.ts';
import { peakOf } from '../../model/result.ts';
import { plural } from '../../model/text.ts';
import { verdictName } from '../../model/verdict.ts';
import { legend } from './legend.ts';
import { html, type Markup } from './markup.ts';
import { overview } from './overview.ts';
import { packed } from './pack.ts';
import type { Board, Row } from './page-data.ts';
import { type CaseFailures, type Entry, failuresByCase, mostFailedFirst, nameOf, scoreOf } from './statistics.ts';

const MOST_COLUMNS = 60;

function columnsOf(cases: CaseFailures[]): number[] {
  const chosen = new Set(mostFailedFirst(cases).slice(0, MOST_COLUMNS));
  return cases.flatMap((each, column) => (chosen.has(each) ? column : []));
}

/** The folders that all of the paths start with, which would only crowd the grid. */
function sharedFolder(paths: string[]): string {
  const parentOf = (path: string): string => path.replace(/[^/\\]*[/\\]?$/, '');
  const isShared = (folder: string): boolean => paths.every((path) => path.startsWith(folder) && path !== folder);
  let folder = parentOf(paths[0] ?? '');
  while (folder && !isShared(folder)) folder = parentOf(folder);
  return folder;
}

function rowOf(entry: Entry, caseNames: string[], folder: string): Row {
  const { index, key, hasNamesake, aliases, verdict, expected, cases } = entry;
  const student = 'student' in entry ? entry.student : undefined;
  const status = 'status' in entry ? entry.status : 'graded';
  const verdicts = new Map(cases.map((each) => [each.name, each.verdict]));
  const most = (key: 'cpuMs' | 'memoryKiB'): number | null => (cases.length > 0 ? peakOf(cases, key) : null);
  return {
    index,
    key,
    name: student?.name ?? entry.solution.slice(folder.length),
    id: student?.id,
    hasNamesake,
    aliases,
    late: student?.late,
    score: scoreOf(entry),
    verdict,
    outcome: status === 'graded' && verdict ? verdictName(verdict) : STATUS_NAMES[status],
    expected: expected === verdict ? undefined : expected,
    hasCounterexample: entry.counterexample !== undefined,
    cells: caseNames.map((name) => verdicts.get(name) ?? null),
    cpuMs: most('cpuMs'),
    memoryKiB: most('memoryKiB'),
  };
}

/** One problem's overview and grid. The page's script fills the table in. */
export function boardSection(entries: Entry[], noun: Board['noun'], prefix: string): Markup {
  const cases = failuresByCase(entries);
  const names = cases.map(({ name }) => name);
  const folder = noun === 'solution' ? sharedFolder(entries.map(nameOf)) : '';
  const rows = entries.map((entry) => rowOf(entry, names, folder));
  const board: Board = { noun, prefix, cases: names, columns: columnsOf(cases), rows };
  return html`<div class="board">
    ${overview(entries, cases, noun)}
    <section class="panel results">
      <div class="toolbar flow">
        <h2><span role="status">${plural(entries.length, noun)}</span></h2>
        <button type="button" class="chip" hidden></button>
        <input type="search" aria-label="Search ${noun}s" placeholder="Search by name${noun === 'student' && ', id'} or verdict">
      </div>
      <div class="scroller"><table role="grid" aria-label="Verdicts by ${noun} and case"></table></div>
      ${legend(board, cases)}
      <div class="paper"></div>
    </section>
    ${packed('board', board)}
  </div>`;
}
