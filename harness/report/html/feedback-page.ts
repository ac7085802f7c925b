import type { Reveal, Status, StudentResult } from '../../model/grade.ts';
import { casesForStudent, isPublic, withoutJudgeMessage } from '../hidden.ts';
import { renderDocument } from './document.ts';
import { html } from './markup.ts';
import { boundedSources, type SourceText } from './source-listing.ts';
import { boundedCounterexample, type Submission } from './submission.ts';
import { submissionBody, submissionHeader } from './submission-view.ts';

export interface FeedbackContext {
  title: string;
  sources: SourceText[];
  reveal: Reveal;
}

const WHY_NO_SCORE: Partial<Record<Status, string>> = {
  'judge-error': 'The judge failed while it ran your work. That is not your fault.',
  'no-submission': 'No submission was found for you.',
  'no-solution': 'Your submission holds no program that could be run.',
  ambiguous: 'It was not clear which file of your submission is the program to run.',
  unreadable: 'Your submission could not be opened.',
  'not-judged': 'Grading stopped before your submission was finished.',
};

const WHAT_IS_HIDDEN: Record<Reveal, string | undefined> = {
  verdict: 'Cases other than the samples are hidden, and show only their verdict.',
  input: 'Cases other than the samples show only their verdict and, if they failed, their input.',
  all: undefined,
};

/** Field by field, so that nothing reaches a student unless it is named here. */
function submissionForStudent(result: StudentResult, { sources, reveal }: FeedbackContext): Submission {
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
    cases: casesForStudent(result.cases, reveal, groups),
    // The compiler never sees a case, but the judge's own errors may name one.
    diagnostics: status === 'compile-error' ? result.diagnostics : undefined,
    counterexample:
      reveal === 'all'
        ? boundedCounterexample(result.counterexample && withoutJudgeMessage(result.counterexample))
        : undefined,
    sources: boundedSources(sources),
  };
}

/** One student's page: no script, nothing about anyone else, and of hidden cases only what `reveal` allows. */
export function renderFeedbackPage(result: StudentResult, context: FeedbackContext): string {
  const submission = submissionForStudent(result, context);
  const whyNoScore = WHY_NO_SCORE[result.status];
  const hasHiddenCases = result.cases.some(({ name }) => !isPublic(name));
  const body = html`<main class="feedback">
    <p class="muted">Feedback on <bdi>${context.title}</bdi></p>
    ${submissionHeader(submission)}
    ${whyNoScore && html`<p class="notice">${whyNoScore} There is no score yet: please ask your teacher.</p>`}
    ${submissionBody(submission, hasHiddenCases ? WHAT_IS_HIDDEN[context.reveal] : undefined)}
  </main>`;
  return renderDocument({ title: `${context.title}: ${submission.name}`, body, style: 'feedback.css' });
}
