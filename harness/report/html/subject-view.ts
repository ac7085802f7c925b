// An open student or solution, from plain data.
import { roundPoints } from '../../model/score.ts';
import { failuresFirst } from './case-list.ts';
import { badge, lateTag } from './labels.ts';
import { markAccount } from './mark-account.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { SubjectDetails } from './page-data.ts';
import { outcomeText, resultBody, resultHeader, scoreLabel } from './result-view.ts';
import { isRescored, type ShownMark, type ShownPart } from './shown-mark.ts';
import type { ShownResult } from './shown-result.ts';

/** The groups' points add up to what the part is worth. */
function onScaleOf({ maxScore }: ShownPart, result: ShownResult): ShownResult {
  const scaled = (points: number): number => roundPoints((points * maxScore) / (result.maxScore || 1));
  const groups = result.groups.map((group) => ({
    ...group,
    score: scaled(group.score),
    maxScore: scaled(group.maxScore),
  }));
  return { ...result, groups };
}

function answerSection(result: ShownResult, part: ShownPart | undefined): Markup {
  const given =
    part && isRescored(part) && `The adjustments give ${part.rawScore} in place of ${part.earned ?? 'no score'}.`;
  return html`<section class="answer" data-problem="${result.problem}">
    <header class="submission">
      <div>
        <h2><bdi>${part?.title ?? result.problem}</bdi></h2>
        <p class="flow">
          ${result.verdict && badge(result.verdict)}<span>${outcomeText(result)}</span>
          ${given && html`<span class="muted">${given}</span>`}
        </p>
      </div>
      ${scoreLabel(part ? { score: part.rawScore, maxScore: part.maxScore } : result)}
    </header>
    ${resultBody(part ? onScaleOf(part, result) : result)}
  </section>`;
}

function studentHeader({ name, id, late }: ShownResult, mark: ShownMark | undefined): Content {
  return html`<header class="submission student">
    <div class="flow">
      <h1><bdi>${name}</bdi></h1>
      ${id !== name && html`<span class="muted">ID <bdi>${id}</bdi></span>`}${lateTag(late)}
      ${mark?.status && html`<span class="tag">${mark.status}</span>`}
    </div>
    ${mark && scoreLabel(mark)}
  </header>`;
}

export function subjectView({ mark, results }: SubjectDetails): Markup {
  const [first] = results;
  if (!first) return html``;
  if (!mark && results.length === 1) return html`${resultHeader(first)}${resultBody(first)}`;
  const partOf = ({ problem }: ShownResult): ShownPart | undefined =>
    mark?.problems.find((part) => part.problem === problem);
  return html`${studentHeader(first, mark)}
    ${mark && markAccount(mark, results)}
    ${failuresFirst(results, ({ verdict }) => verdict !== 'AC').map((result) => answerSection(result, partOf(result)))}`;
}
