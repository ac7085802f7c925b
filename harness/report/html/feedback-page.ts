import type { GradeReport, Reveal, Status, StudentResult } from '../../model/grade.ts';
import { isAdjusted, isRescaled, type ProblemMark, type StudentMark } from '../../model/marks.ts';
import { listed } from '../../model/text.ts';
import { adviceFor } from '../advice.ts';
import { casesForStudent, isPublic, withoutJudgeMessage } from '../hidden.ts';
import { failuresFirst } from './case-list.ts';
import { renderDocument } from './document.ts';
import { badge } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { markHeader, onGradebookScale, reckoning } from './reckoning.ts';
import type { PageContext } from './report-page.ts';
import { boundedSources, type SourceText } from './source-listing.ts';
import { boundedCounterexample, type Submission } from './submission.ts';
import { outcomeText, scoreLabel, submissionBody, submissionHeader } from './submission-view.ts';
import { withWholeInputs } from './whole-input.ts';

export interface FeedbackContext {
  title: string;
  sources: SourceText[];
  reveal: Reveal;
  inputOf?: PageContext['inputOf'];
}

/** A problem's title, and the pattern of its files. */
type Part = Record<'title' | 'file', string>;

const WHY_NO_SCORE: Partial<Record<Status, string>> = {
  suspect: 'Your work passes a check that is made to fail, so your teacher will look at it.',
  'judge-error': 'The judge failed while it ran your work. That is not your fault.',
  'no-submission': 'No submission was found for you.',
  'no-solution': 'Your submission holds no program that could be run.',
  ambiguous: 'It was not clear which file of your submission is the program to run.',
  unreadable: 'Your submission could not be opened.',
  'not-judged': 'Grading stopped before your submission was finished.',
};

const WHAT_IS_HIDDEN: Record<Reveal, string | undefined> = {
  verdict: 'Cases other than the samples are hidden, and show only their verdict.',
  input:
    'Cases other than the samples show only their verdict and, if they failed, their input and the first wrong line.',
  all: undefined,
};

/** Field by field, so that nothing reaches a student unless it is named here. */
function submissionForStudent(result: StudentResult, { sources, reveal, inputOf }: FeedbackContext): Submission {
  const { student, status, verdict, score, maxScore, groups, skipped, limits } = result;
  return {
    name: student.name,
    id: student.id,
    late: student.late,
    status,
    verdict,
    score,
    maxScore,
    groups,
    skipped,
    limits,
    cases: withWholeInputs(casesForStudent(result.cases, reveal, groups), (name, most) =>
      inputOf?.(result.problem, name, most),
    ),
    // The compiler never sees a case, but the judge's own errors may name one.
    diagnostics: status === 'compile-error' ? result.diagnostics : undefined,
    counterexample:
      reveal === 'all'
        ? boundedCounterexample(result.counterexample && withoutJudgeMessage(result.counterexample))
        : undefined,
    sources: boundedSources(sources),
  };
}

function arrival({ status, received, extensions = [] }: StudentResult): Content {
  if (!received || status === 'left-out') return undefined;
  const counts = `A program counts if it starts in a source file whose name ends in ${extensions.join(' ')}, by itself or in a zip.`;
  return html`<p class="notice">
    ${received.length > 0 ? html`What arrived: <bdi>${listed(received, 20)}</bdi>. ` : 'No files arrived. '}
    ${status === 'ambiguous' ? 'Next time, hand in only the version that is to be graded.' : counts}
  </p>`;
}

/** `hasScore` says that the teacher has given one where judging could not. */
function findings(
  result: StudentResult,
  context: FeedbackContext,
  hasScore = false,
  whyNoScore = WHY_NO_SCORE[result.status],
): Markup {
  const hasHiddenCases = result.cases.some(({ name }) => !isPublic(name));
  const whatIsHidden = hasHiddenCases ? WHAT_IS_HIDDEN[context.reveal] : undefined;
  const advice = result.status === 'graded' && result.verdict !== 'AC' ? adviceFor(result.cases) : undefined;
  return html`${whyNoScore && html`<p class="notice">${whyNoScore}${!hasScore && ' There is no score yet: please ask your teacher.'}</p>`}
    ${arrival(result)}
    ${submissionBody(submissionForStudent(result, context), { advice, whatIsHidden })}`;
}

function page(title: string, name: string, content: Content): string {
  const body = html`<main class="feedback"><p class="muted">Feedback on <bdi>${title}</bdi></p>${content}</main>`;
  return renderDocument({ title: `${title}: ${name}`, body, style: 'feedback.css' });
}

/** The page for one result, whose score is the whole story. */
export function renderFeedbackPage(result: StudentResult, context: FeedbackContext): string {
  return page(context.title, result.student.name, [
    submissionHeader(submissionForStudent(result, context)),
    findings(result, context),
  ]);
}

function answerSection(
  result: StudentResult,
  context: FeedbackContext,
  mark: StudentMark,
  { title, file }: Part,
  index: number,
): Markup {
  const { rawScore: score, maxScore } = mark.problems[index] as ProblemMark;
  const { verdict, status } = result;
  const isUnmatched = file !== '*' && (status === 'left-out' || status === 'no-solution');
  // It may well hold one under another name.
  const whyNoScore = isUnmatched && status === 'no-solution' ? 'No such program was found.' : undefined;
  const unused =
    status === 'left-out' && mark.unusedFiles && ` These files were not used: ${listed(mark.unusedFiles, 20)}.`;
  const outcome = html`<p class="flow">
    ${verdict && badge(verdict)}<span>${outcomeText(submissionForStudent(result, context))}</span>
    ${result.cases.length > 0 && result.maxScore !== maxScore && html`<span class="muted">The ${result.maxScore} points of its cases are scaled to ${maxScore}.</span>`}
  </p>`;
  // The page's own heading has already given the title and the score of an only problem.
  const isOneOfSeveral = mark.problems.length > 1;
  return html`<section class="answer">
    <header class="submission">
      <div>${isOneOfSeveral && html`<h2><bdi>${title}</bdi></h2>`}${outcome}</div>
      ${isOneOfSeveral && scoreLabel({ score, maxScore })}
    </header>
    ${isUnmatched && html`<p class="notice">This problem needs a program whose name matches <code>${file}</code>.${unused}</p>`}
    ${findings(result, context, score !== null || mark.isOverridden, whyNoScore)}
  </section>`;
}

/** One student's page: no script, nothing about anyone else, and of hidden cases only what `reveal` allows. */
export function renderStudentPage(
  { assignment }: GradeReport,
  { results, mark }: { results: [StudentResult, ...StudentResult[]]; mark?: StudentMark },
  { title, sourcesOf, inputOf }: PageContext,
  reveal: Reveal,
): string {
  const [first] = results;
  const contextOf = (result: StudentResult): FeedbackContext => ({
    title,
    sources: sourcesOf(result),
    reveal,
    inputOf,
  });
  if (!mark || !(assignment || isAdjusted(mark) || isRescaled(mark)))
    return renderFeedbackPage(first, contextOf(first));
  const parts = assignment?.problems ?? [{ title, file: '*' }];
  const shown = onGradebookScale(mark);
  const answers = failuresFirst([...results.entries()], ([, { verdict }]) => verdict !== 'AC').map(([index, result]) =>
    answerSection(result, contextOf(result), shown, parts[index] as Part, index),
  );
  return page(title, mark.name, [
    markHeader(shown),
    (assignment || isAdjusted(mark)) && reckoning(shown, assignment),
    answers,
  ]);
}
