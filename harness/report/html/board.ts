import { STATUS_NAMES } from '../../model/grade.ts';
import { peakOf } from '../../model/result.ts';
import { verdictName } from '../../model/verdict.ts';
import { legend } from './legend.ts';
import type { View } from './list.ts';
import { overview, scoresPanel } from './overview.ts';
import type { Board, Noun, ResultRow } from './page-data.ts';
import { isRescored, type ShownPart, standingsOf } from './shown-mark.ts';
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

const partOf = ({ mark, problem }: Entry): ShownPart | undefined =>
  mark?.problems.find((part) => part.problem === problem);

/** What the gradebook has for this problem, which for an only problem is the final mark. */
function pointsOf(entry: Entry): Pick<ResultRow, 'score' | 'isGiven'> {
  const [mark, part] = [entry.mark, partOf(entry)];
  if (!mark || !part) return { score: scoreOf(entry) };
  if (mark.problems.length > 1) return { score: part.rawScore, isGiven: isRescored(part) };
  return { score: mark.score, isGiven: mark.isOverridden || isRescored(part) };
}

export function resultRowOf(entry: Entry, caseNames: string[], folder = ''): ResultRow {
  const { subject, verdict, expected, cases } = entry;
  const student = 'student' in entry ? entry.student : undefined;
  const status = 'status' in entry ? entry.status : 'graded';
  const outcome = status === 'graded' && verdict ? verdictName(verdict) : STATUS_NAMES[status];
  const hasCounterexample = entry.counterexample !== undefined;
  const verdicts = new Map(cases.map((each) => [each.name, each.verdict]));
  const most = (key: 'cpuMs' | 'memoryKiB'): number | null => (cases.length > 0 ? peakOf(cases, key) : null);
  return {
    ...subject,
    ...pointsOf(entry),
    name: student?.name ?? entry.solution.slice(folder.length),
    id: student?.id,
    late: student?.late,
    verdicts: verdict ? [verdict] : [],
    tags: [outcome, ...standingsOf(entry.mark), student?.late && 'late', hasCounterexample && 'counterexample'].filter(
      (tag) => typeof tag === 'string',
    ),
    verdict,
    outcome,
    expected: expected === verdict ? undefined : expected,
    hasCounterexample,
    cells: caseNames.map((name) => verdicts.get(name) ?? null),
    cpuMs: most('cpuMs'),
    memoryKiB: most('memoryKiB'),
  };
}

/** The list's view of one problem's cases. */
export function boardView(entries: [Entry, ...Entry[]], noun: Noun): View {
  const [{ problem }, part] = [entries[0], partOf(entries[0])];
  const cases = failuresByCase(entries);
  const names = cases.map(({ name }) => name);
  const folder = noun === 'solution' ? sharedFolder(entries.map(nameOf)) : '';
  const rows = entries.map((entry) => resultRowOf(entry, names, folder));
  const board: Board = { kind: 'board', noun, problem, cases: names, columns: columnsOf(cases), rows };
  const maxScore = part?.maxScore ?? entries.reduce((most, each) => Math.max(most, each.maxScore), 0);
  return {
    data: board,
    label: part?.title ?? problem,
    overview: overview(entries, cases, noun, scoresPanel('Scores', rows, maxScore, noun)),
    legend: legend(board, cases),
  };
}
