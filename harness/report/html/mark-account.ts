// How a student's final mark came about, for the teacher: each step, and who took it.
import { plural } from '../../model/text.ts';
import { clockText, latenessText, signed } from '../marks.ts';
import { badge, lineByLine } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { outcomeText } from './result-view.ts';
import { isExtended, isRescored, type ShownMark, type ShownPart } from './shown-mark.ts';
import type { ShownResult } from './shown-result.ts';

const FROM_ADJUSTMENTS = 'From the adjustments';

const outOf = (score: number | null, maxScore: number): Markup =>
  html`${score ?? '–'}<span class="muted"> / ${maxScore}</span>`;

function step(label: Content, origin: Content, value: Content, kind = ''): Markup {
  return html`<tr class="${kind}"><th scope="row">${label}</th><td class="muted">${origin}</td><td>${value}</td></tr>`;
}

const quoted = (comments: string[] = []): Markup[] =>
  comments.map((comment) => html`<blockquote class="comment">${lineByLine(comment)}</blockquote>`);

function personSteps({ title, rawScore, maxScore, isUnmarked, comments, rubric = [] }: ShownPart): Content {
  // Of a part that was marked as a whole, only the lines with a comment say anything.
  const lines = rubric.filter((line) => isUnmarked || line.score !== null || line.comments.length > 0);
  const origin = isUnmarked ? 'Not marked yet' : 'Marked by a person';
  return [
    step(html`<bdi>${title}</bdi>`, [origin, quoted(comments)], outOf(rawScore, maxScore)),
    lines.map((line) =>
      step(html`<bdi>${line.name}</bdi>`, quoted(line.comments), outOf(line.score, line.maxScore), 'line'),
    ),
  ];
}

function judgedStep(part: ShownPart, result: ShownResult | undefined): Markup {
  const { problem, title, earned, rawScore, maxScore } = part;
  const origin = [
    result?.verdict && html`${badge(result.verdict)} `,
    result && outcomeText(result),
    isRescored(part) && html`<br>${FROM_ADJUSTMENTS}, in place of ${earned ?? 'no score'}`,
  ];
  const label = html`<button type="button" class="link" data-jump="${problem}"><bdi>${title}</bdi></button>`;
  return step(label, origin, outOf(rawScore, maxScore));
}

/** Names the parts where they did not all lose alike. */
function penaltyOrigin(mark: ShownMark): string {
  const { problems } = mark;
  if (problems.every(({ daysLate }) => daysLate === problems[0]?.daysLate)) return latenessText(mark);
  return problems
    .flatMap(({ title, daysLate }) => (daysLate ? `${title}: ${plural(daysLate, 'day')} late` : []))
    .join(', ');
}

function totalSteps(mark: ShownMark): Content {
  const { rawScore, penalty, added, score, maxScore, isOverridden, status, unscaled, gradebook, problems } = mark;
  const origin = isOverridden
    ? FROM_ADJUSTMENTS
    : status === 'unmarked' && (score === null ? 'Waits for a person’s mark' : 'So far');
  const isOtherInRoster = gradebook && (gradebook.score !== score || gradebook.maxScore !== maxScore);
  return [
    problems.length > 1 && rawScore !== score && step('Raw score', '', outOf(rawScore, maxScore)),
    penalty !== 0 && step('Penalty', penaltyOrigin(mark), signed(-penalty)),
    added !== 0 && step('Added', FROM_ADJUSTMENTS, signed(added)),
    step('Final mark', origin, outOf(score, maxScore), 'final'),
    unscaled && step('In grades.csv', '', outOf(unscaled.score, unscaled.maxScore), 'aside'),
    isOtherInRoster && step('In the roster', '', outOf(gradebook.score, gradebook.maxScore), 'aside'),
  ];
}

function facts(mark: ShownMark): Markup {
  const { submitted, due, classDue, timeZone, problems, comments } = mark;
  const fact = (name: Content, value: Content): Markup => html`<dt>${name}</dt><dd>${value}</dd>`;
  const deadline = (time: string): Content => [
    clockText(time),
    classDue &&
      time !== classDue &&
      html`, <b>${isExtended(time, classDue) ? 'extended' : 'brought forward'}</b> from ${clockText(classDue)}`,
  ];
  return html`<dl>
    ${submitted && fact('Handed in', [clockText(submitted), latenessText(mark) && html`, <b>${latenessText(mark)}</b>`])}
    ${due && fact('Due', deadline(due))}
    ${problems.map((part) => part.due && fact(html`<bdi>${part.title}</bdi> due`, deadline(part.due)))}
    ${due && timeZone && fact('Time zone', timeZone)}
    ${comments.length > 0 && fact('Comments', quoted(comments))}
  </dl>`;
}

export function markAccount(mark: ShownMark, results: ShownResult[]): Markup {
  const resultOf = (part: ShownPart): ShownResult | undefined =>
    results.find(({ problem }) => problem === part.problem);
  const parts = mark.problems.map((part) =>
    part.marks === 'person' ? personSteps(part) : judgedStep(part, resultOf(part)),
  );
  return html`<section class="account" tabindex="-1" aria-label="How the mark came about">
      <table>${parts}${totalSteps(mark)}</table>
      ${facts(mark)}
    </section>
    ${mark.notes.length > 0 && html`<div class="notice">${mark.notes.map((note) => html`<p>${note}</p>`)}</div>`}`;
}
