import { groupBy } from '../../model/collections.ts';
import type { AnyReport, AnyResult, GradeReport } from '../../model/grade.ts';
import { visible } from '../plain-text.ts';
import { attentionPanel, checksPanel, notices } from './attention.ts';
import { boardView } from './board.ts';
import { renderDocument } from './document.ts';
import { headline } from './headline.ts';
import { listSection } from './list.ts';
import { marksView, scaleNotice } from './marks-view.ts';
import { type Content, html, type Markup } from './markup.ts';
import { packed } from './pack.ts';
import { BATCH_SIZE, type SubjectDetails } from './page-data.ts';
import { resultBody, resultHeader } from './result-view.ts';
import { boundedCounterexample, type ShownResult } from './shown-result.ts';
import { similarPanel } from './similar-panel.ts';
import { boundedSources, type SourceText } from './source-listing.ts';
import { type Entry, nameOf, scoreOf } from './statistics.ts';
import { entriesOf, type JudgedSubject, subjectsOf } from './subjects.ts';

/** What a page needs that a report does not hold. */
export interface PageContext {
  title: string;
  sourcesOf(result: { problem: string; solution: string }): SourceText[];
  /** Nothing if it is larger. */
  inputOf?(problem: string, caseName: string, mostBytes: number): Uint8Array | undefined;
  /** What else the roster calls a student, for the search. */
  aliasesOf?(studentId: string): string[];
}

const PAGE_KINDS = { grade: 'Class report', run: 'Results', verify: 'Verification' };

const DETAIL_DIALOG = html`<dialog aria-label="Details">
  <nav>
    <button type="button" data-step="-1" aria-keyshortcuts="ArrowLeft">← Previous</button>
    <button type="button" data-step="1" aria-keyshortcuts="ArrowRight">Next →</button>
    <span class="muted" role="status"></span>
    <button type="button" data-close>Close <kbd>Esc</kbd></button>
  </nav>
  <article></article>
</dialog>
<div class="paper opened"></div>`;

function shownResultOf(result: AnyResult, sources: SourceText[]): ShownResult {
  return {
    ...result,
    ...('student' in result && result.student),
    name: nameOf(result),
    score: scoreOf(result),
    counterexample: boundedCounterexample(result.counterexample),
    sources: boundedSources(sources),
  };
}

function detailBatches(subjects: JudgedSubject[], context: PageContext): Markup[] {
  const detailsOf = ({ mark, results }: JudgedSubject): SubjectDetails => ({
    mark,
    results: results.map((result) => shownResultOf(result, context.sourcesOf(result))),
  });
  return Array.from({ length: Math.ceil(subjects.length / BATCH_SIZE) }, (_, batch) =>
    packed('batch', subjects.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE).map(detailsOf)),
  );
}

/** One list of the students: their marks first, and then each problem's cases. */
function classList({ assignment }: GradeReport, subjects: JudgedSubject[], entries: Entry[]): Content {
  const marks = marksView(subjects, assignment);
  const boards = Array.from(groupBy(entries, ({ problem }) => problem).values(), (own) => boardView(own, 'student'));
  return listSection(marks ? [marks, ...boards] : boards, 'student');
}

/** Each problem has solutions of its own, and so a list of its own. */
function problemSections({ checks = [] }: AnyReport, entries: Entry[]): Content {
  const problems = [...new Set([...checks, ...entries].map(({ problem }) => problem))];
  const byProblem = groupBy(entries, ({ problem }) => problem);
  return problems.map((problem) => {
    const own = byProblem.get(problem);
    return [
      problems.length > 1 && html`<h2 class="problem"><bdi>${problem}</bdi></h2>`,
      checksPanel(checks.filter((check) => check.problem === problem)),
      own && listSection([boardView(own, 'solution')], 'solution', problems.length > 1 ? `${visible(problem)}.` : ''),
    ];
  });
}

/** In place of a grid of one row. */
function soleResult(result: AnyResult, context: PageContext): Markup {
  const shown = shownResultOf(result, context.sourcesOf(result));
  return html`<div class="sole">${resultHeader(shown)}${resultBody(shown)}</div>`;
}

/** One self-contained page for a graded class, or for the solutions of `run` or `verify`. */
export function renderReportPage(report: AnyReport, context: PageContext): string {
  const { command, startedAt, results } = report;
  const subjects = subjectsOf(report, context.aliasesOf);
  const entries = entriesOf(subjects);
  const sole = command === 'run' && results.length === 1 ? results[0] : undefined;
  const started = `${startedAt.slice(0, 16).replace('T', ' ')} UTC`;
  const body = html`<main class="report">
      <header class="flow">
        <h1><bdi>${context.title}</bdi></h1>
        <p class="muted">${PAGE_KINDS[command]} · ${headline(report)} · <time datetime="${startedAt}">${started}</time></p>
      </header>
      ${!sole && html`<noscript><p class="notice">The list and the details need JavaScript.</p></noscript>`}
      ${scaleNotice(subjects)}
      ${notices(report)}
      ${!sole && attentionPanel(entries, report)}
      ${sole && soleResult(sole, context)}
      ${!sole && (report.command === 'grade' ? classList(report, subjects, entries) : problemSections(report, entries))}
      ${similarPanel(report)}
    </main>
    ${DETAIL_DIALOG}
    ${!sole && detailBatches(subjects, context)}`;
  const title = `${context.title}: ${PAGE_KINDS[command].toLowerCase()}`;
  return renderDocument({ title, body, style: 'report.css', script: 'main.js' });
}
