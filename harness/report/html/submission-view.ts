import { STATUS_NAMES } from '../../model/grade.ts';
import { plural } from '../../model/text.ts';
import { verdictName } from '../../model/verdict.ts';
import type { Advice } from '../advice.ts';
import { caseList } from './case-list.ts';
import { counterexampleEvidence, evidence } from './evidence.ts';
import { badge, capitalised, lateTag } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { teacherNotes } from './notes.ts';
import { sourceListings } from './source-listing.ts';
import type { Submission } from './submission.ts';

function section(heading: string, content: Content): Markup {
  return html`<section class="part"><h2>${heading}</h2>${content}</section>`;
}

export function scoreLabel({ score, maxScore }: Pick<Submission, 'score' | 'maxScore'>): Markup {
  return html`<p class="score">${score === null ? html`<span class="muted">No score</span>` : html`${score}<span class="muted"> / ${maxScore}</span>`}</p>`;
}

export function outcomeText({ status = 'graded', verdict, expected }: Submission): string {
  const outcome = status === 'graded' && verdict ? verdictName(verdict) : STATUS_NAMES[status];
  const promise = expected && (expected === verdict ? ', as expected' : `, but ${expected} was expected`);
  return capitalised(outcome) + (promise ?? '');
}

export function submissionHeader(submission: Submission): Markup {
  const { name, id, late, verdict } = submission;
  return html`<header class="submission">
    <div>
      <h1><bdi>${name}</bdi></h1>
      <p class="flow">
        ${verdict && badge(verdict)}<span>${outcomeText(submission)}</span>${lateTag(late)}
        ${id !== name && id && html`<span class="muted">ID <bdi>${id}</bdi></span>`}
      </p>
    </div>
    ${scoreLabel(submission)}
  </header>`;
}

function notesNotice(submission: Submission): Content {
  const { sentences, options } = teacherNotes(submission);
  if (sentences.length === 0) return undefined;
  return html`<div class="notice">${sentences.map((sentence) => html`<p>${sentence}</p>`)}${options}</div>`;
}

function counterexampleSection({ counterexample, huntedInputs, verdict }: Submission): Content {
  if (!counterexample) {
    if (!huntedInputs) return undefined;
    return section('Stress test', html`<p class="muted">No counterexample in ${plural(huntedInputs, 'input')}.</p>`);
  }
  const meaning =
    verdict === 'AC'
      ? 'Every case passed, but stress testing found this input. It changes no grade.'
      : 'The first failing case, shrunk.';
  return section('Counterexample', [
    html`<p class="lead">${badge(counterexample.verdict)} ${meaning}</p>`,
    counterexampleEvidence(counterexample),
  ]);
}

function casesSection(submission: Submission, explanation: string | undefined): Content {
  const { skipped, limits } = submission;
  const facts = [
    `Limits: ${limits.timeMs} ms of CPU time and ${limits.memoryMiB} MiB.`,
    skipped > 0 && `${plural(skipped, 'more case')} did not run.`,
    explanation,
  ];
  return section('Cases', [html`<p class="lead muted">${facts.filter(Boolean).join(' ')}</p>`, caseList(submission)]);
}

function adviceSection({ opening, steps }: Advice): Markup {
  const items = steps.map(
    ({ verdict, text }) => html`<li>${badge(verdict)}<p><b>${capitalised(verdictName(verdict))}.</b> ${text}</p></li>`,
  );
  return section('What to try next', html`<p class="lead">${opening}</p><ul class="advice">${items}</ul>`);
}

/** What a student's page adds to the teacher's view. */
interface Guidance {
  advice?: Advice;
  whatIsHidden?: string;
}

export function submissionBody(submission: Submission, { advice, whatIsHidden }: Guidance = {}): Markup {
  const { cases, diagnostics = [], counterexample, sources, verdict } = submission;
  const faults = [...diagnostics, ...cases, counterexample].flatMap((each) => each?.location ?? []);
  const explained = diagnostics.map((diagnostic) => evidence(diagnostic));
  return html`<div class="findings" tabindex="-1">
    ${notesNotice(submission)}
    ${explained.length > 0 && section(verdict === 'CE' ? 'Why it did not compile' : 'What went wrong', explained)}
    ${advice && adviceSection(advice)}
    ${counterexampleSection(submission)}
    ${cases.length > 0 && casesSection(submission, whatIsHidden)}
  </div>
  ${sources.length > 0 && html`<div class="sources" tabindex="0">${section('Source', sourceListings(sources, faults))}</div>`}`;
}
