import type { AnyReport, AnyResult } from '../../model/grade.ts';
import { plural } from '../../model/text.ts';
import { attentionPanel, checksPanel, notices } from './attention.ts';
import { boardSection } from './board.ts';
import { renderDocument } from './document.ts';
import { marksPanel } from './marks-panel.ts';
import { html, type Markup } from './markup.ts';
import { packed } from './pack.ts';
import { BATCH_SIZE } from './page-data.ts';
import { similarPanel } from './similar-panel.ts';
import { boundedSources, type SourceText } from './source-listing.ts';
import { type Entry, nameOf, scoreOf } from './statistics.ts';
import { boundedCounterexample, type Submission } from './submission.ts';

/** What a page needs that a report does not hold. */
export interface PageContext {
  title: string;
  sourcesOf(result: { problem: string; solution: string }): SourceText[];
  /** Nothing if it is larger. */
  inputOf?(problem: string, caseName: string, mostBytes: number): Buffer | undefined;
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
</dialog>`;

function submissionOf(result: AnyResult, sources: SourceText[]): Submission {
  return {
    ...result,
    ...('student' in result && result.student),
    name: nameOf(result),
    score: scoreOf(result),
    counterexample: boundedCounterexample(result.counterexample),
    sources: boundedSources(sources),
  };
}

function detailBatches(results: AnyResult[], context: PageContext): Markup[] {
  return Array.from({ length: Math.ceil(results.length / BATCH_SIZE) }, (_, batch) => {
    const members = results.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE);
    return packed(
      'batch',
      members.map((result) => submissionOf(result, context.sourcesOf(result))),
    );
  });
}

/** One self-contained page for a graded class, or for the solutions of `run` or `verify`. */
export function renderReportPage(report: AnyReport, context: PageContext): string {
  const { command, startedAt, checks = [] } = report;
  const noun = command === 'grade' ? 'student' : 'solution';
  const entries = report.results.map((result, index): Entry => ({ ...result, index }));
  const problems = [...new Set([...checks, ...entries].map(({ problem }) => problem))];
  const sections = problems.map((problem) => {
    const isOwn = (each: { problem: string }): boolean => each.problem === problem;
    return [
      problems.length > 1 && html`<h2 class="problem"><bdi>${problem}</bdi></h2>`,
      checksPanel(checks.filter(isOwn)),
      entries.some(isOwn) && boardSection(entries.filter(isOwn), noun),
    ];
  });
  const isVerified =
    command === 'verify' && entries.length > 0 && entries.every((each) => each.verdict === each.expected);
  const allAsExpected = isVerified && ', each with its expected verdict';
  const count = command === 'grade' ? new Set(entries.map(({ solution }) => solution)).size : entries.length;
  const started = `${startedAt.slice(0, 16).replace('T', ' ')} UTC`;
  const body = html`<main class="report">
      <header class="flow">
        <h1><bdi>${context.title}</bdi></h1>
        <p class="muted">${PAGE_KINDS[command]} · ${plural(count, noun)}${allAsExpected} · <time datetime="${startedAt}">${started}</time></p>
      </header>
      <noscript><p class="notice">The grid and the details need JavaScript.</p></noscript>
      ${notices(report)}
      ${attentionPanel(entries, report)}
      ${similarPanel(report)}
      ${report.command === 'grade' && marksPanel(report, entries)}
      ${sections}
    </main>
    ${DETAIL_DIALOG}
    ${detailBatches(report.results, context)}`;
  const title = `${context.title}: ${PAGE_KINDS[command].toLowerCase()}`;
  return renderDocument({ title, body, style: 'report.css', script: 'main.js' });
}
