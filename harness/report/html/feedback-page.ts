import type { Reveal } from '../../model/grade.ts';
import { type AssignmentRecord, isAdjusted, isRescaled, judgedParts, type ProblemMark } from '../../model/marks.ts';
import { listed } from '../../model/text.ts';
import { wordsFor } from '../student/advice.ts';
import { WHY_NO_SCORE } from '../student/no-score.ts';
import type { StudentView, VisibleMark, VisibleResult } from '../student/view.ts';
import { failuresFirst } from './case-list.ts';
import { renderDocument } from './document.ts';
import { badge } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { markHeader, onGradebookScale, reckoning } from './reckoning.ts';
import { outcomeText, resultBody, resultHeader, scoreLabel } from './result-view.ts';
import { boundedCounterexample, type ShownResult } from './shown-result.ts';
import { boundedSources, type SourceText } from './source-listing.ts';

/** What a page shows besides the student's view. None of it is secret from them. */
export interface FeedbackContext {
  title: string;
  assignment?: AssignmentRecord;
  /** The student's own files, for each of their results. */
  sources: SourceText[][];
}

/** A problem's title, and the pattern of its files. */
type Part = Record<'title' | 'file', string>;

type Answer = VisibleResult & ShownResult & { reveal: Reveal };

function hiddenText({ reveal, kind, hasHiddenCases }: Answer): string | undefined {
  if (!hasHiddenCases || reveal === 'all') return undefined;
  if (kind === 'tests')
    return reveal === 'verdict'
      ? 'Tests that are not public are hidden, and show only their verdict.'
      : 'Tests that are not public show only their name and verdict.';
  return reveal === 'verdict'
    ? 'Cases other than the samples are hidden, and show only their verdict.'
    : 'Cases other than the samples show only their verdict and, if they failed, their input and the first wrong line.';
}

function arrival({ status, kind, received, extensions = [] }: VisibleResult): Content {
  if (!received || status === 'left-out') return undefined;
  const counts =
    kind === 'tests'
      ? 'The tests look for the files that the task names, by themselves or in a zip.'
      : `A program counts if it starts in a source file whose name ends in ${extensions.join(' ')}, by itself or in a zip.`;
  return html`<p class="notice">
    ${received.length > 0 ? html`What arrived: <bdi>${listed(received, 20)}</bdi>. ` : 'No files arrived. '}
    ${status === 'ambiguous' ? 'Next time, hand in only the version that is to be graded.' : counts}
  </p>`;
}

/** `hasScore` says that the teacher has given one where judging could not. */
function findings(answer: Answer, hasScore = false, whyNoScore = WHY_NO_SCORE[answer.status]): Markup {
  const whatIsHidden = hiddenText(answer);
  return html`${whyNoScore && html`<p class="notice">${whyNoScore}${!hasScore && ' There is no score yet: please ask your teacher.'}</p>`}
    ${arrival(answer)}
    ${resultBody(answer, { advice: answer.advice, whatIsHidden })}`;
}

function page(title: string, name: string, content: Content): string {
  const body = html`<main class="feedback"><p class="muted">Feedback on <bdi>${title}</bdi></p>${content}</main>`;
  return renderDocument({ title: `${title}: ${name}`, body, style: 'feedback.css' });
}

function answerSection(result: Answer, mark: VisibleMark, { title, file }: Part, index: number): Markup {
  const { rawScore: score, maxScore } = mark.problems[index] as ProblemMark;
  const { verdict, status } = result;
  const isUnmatched = file !== '*' && (status === 'left-out' || status === 'no-solution');
  // It may well hold one under another name.
  const whyNoScore = isUnmatched && status === 'no-solution' ? 'No such program was found.' : undefined;
  const unused =
    status === 'left-out' && mark.unusedFiles && ` These files were not used: ${listed(mark.unusedFiles, 20)}.`;
  const outcome = html`<p class="flow">
    ${verdict && badge(verdict)}<span>${outcomeText(result)}</span>
    ${result.cases.length > 0 && result.maxScore !== maxScore && html`<span class="muted">The ${result.maxScore} points of its ${wordsFor(result.kind).aCase}s are scaled to ${maxScore}.</span>`}
  </p>`;
  // The page's own heading has already given the title and the score of an only problem.
  const isOneOfSeveral = mark.problems.length > 1;
  return html`<section class="answer">
    <header class="submission">
      <div>${isOneOfSeveral && html`<h2><bdi>${title}</bdi></h2>`}${outcome}</div>
      ${isOneOfSeveral && scoreLabel({ score, maxScore })}
    </header>
    ${isUnmatched && html`<p class="notice">This problem needs a program whose name matches <code>${file}</code>.${unused}</p>`}
    ${findings(result, score !== null || mark.isOverridden, whyNoScore)}
  </section>`;
}

/** One student's page, with no script. */
export function renderFeedbackPage(view: StudentView, { title, assignment, sources }: FeedbackContext): string {
  const { student, mark, reveal } = view;
  const name = student?.name ?? '';
  const answers = view.results.map(
    (result, index): Answer => ({
      ...result,
      ...student,
      name,
      reveal,
      counterexample: boundedCounterexample(result.counterexample),
      sources: boundedSources(sources[index] ?? []),
    }),
  );
  if (!mark || !(assignment || isAdjusted(mark) || isRescaled(mark)))
    return page(
      title,
      name,
      answers.map((answer) => [resultHeader(answer), findings(answer)]),
    );
  const parts = assignment ? judgedParts(assignment) : [{ title, file: '*' }];
  const shown = onGradebookScale(mark);
  const sections = failuresFirst([...answers.entries()], ([, { verdict }]) => verdict !== 'AC').map(([index, answer]) =>
    answerSection(answer, shown, parts[index] as Part, index),
  );
  return page(title, mark.name, [
    markHeader(shown),
    (assignment || isAdjusted(mark)) && reckoning(shown, assignment),
    sections,
  ]);
}
