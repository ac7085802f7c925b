// How a student's final score came about, as their own page tells it.
import {
  type AssignmentRecord,
  exactFigures,
  isRescaled,
  type ProblemMark,
  roundedFigures,
} from '../../model/marks.ts';
import { clockText, latenessText, signed } from '../marks.ts';
import type { VisibleMark } from '../student/view.ts';
import { capitalised, lateTag } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { scoreLabel } from './result-view.ts';

const outOf = (score: number | null, maxScore: number): string =>
  score === null ? 'no score yet' : `${score} / ${maxScore}`;

/** A student knows only the gradebook's scale, so every figure on their page is put on that. */
export function onGradebookScale(mark: VisibleMark): VisibleMark {
  const { gradebook, maxScore } = mark;
  if (!gradebook || gradebook.maxScore === maxScore) return mark;
  return { ...mark, ...roundedFigures(exactFigures(mark), gradebook.maxScore / maxScore) };
}

/** The headline is what the gradebook says. */
export function markHeader(mark: VisibleMark): Markup {
  const { name, id, late } = mark;
  return html`<header class="submission">
    <div>
      <h1><bdi>${name}</bdi></h1>
      <p class="flow">${lateTag(late)}${id !== name && html`<span class="muted">ID <bdi>${id}</bdi></span>`}</p>
    </div>
    ${mark.status && mark.score === null ? html`<p class="score"><span class="muted">Unmarked</span></p>` : scoreLabel(mark.gradebook ?? mark)}
  </header>`;
}

function timesText({ submitted, due }: VisibleMark, assignment: AssignmentRecord | undefined): Content {
  if (!submitted || !due || !assignment) return undefined;
  return html`<p class="muted">Handed in ${clockText(submitted)}, and due ${clockText(due)} (${assignment.timeZone}).</p>`;
}

const quoted = (comment: string): Markup =>
  html`<blockquote class="comment">${comment.split('\n').map((line) => html`<p>${line.replaceAll('\t', ' ')}</p>`)}</blockquote>`;

const row = (label: string, value: string, kind = '', comments: string[] = []): Markup =>
  html`<tr class="${kind}"><th scope="row"><bdi>${label}</bdi>${comments.map(quoted)}</th><td>${value}</td></tr>`;

/** A line with no mark is left without a figure where none is to come. */
function personsRows(part: ProblemMark, { status }: VisibleMark): Markup[] {
  const { problem, rawScore, maxScore, isUnmarked, rubric = [], comments } = part;
  const figure = (score: number | null, most: number): string =>
    score === null ? `${isUnmarked && status ? 'not marked yet' : '–'} / ${most}` : outOf(score, most);
  return [
    row(capitalised(problem), figure(rawScore, maxScore), '', comments),
    ...rubric.map((line) => row(line.name, figure(line.score, line.maxScore), 'rubric', line.comments)),
  ];
}

function unmarkedNotice({ status, score }: VisibleMark): Content {
  if (status !== 'unmarked') return undefined;
  const outcome = score === null ? 'there is no total yet' : 'this score counts only what is marked so far';
  return html`<p class="notice">Your teacher has not finished marking, so ${outcome}.</p>`;
}

export function reckoning(mark: VisibleMark, assignment: AssignmentRecord | undefined): Content {
  const { rawScore, penalty, added, score, maxScore, gradebook, problems, comments } = mark;
  const byTeacher = (isSo: boolean | undefined): string => (isSo ? ', given by your teacher' : '');
  const parts = problems.map((each, index) =>
    each.marks === 'person'
      ? personsRows(each, mark)
      : row(
          `${assignment?.problems[index]?.title}${byTeacher(each.earned !== each.rawScore)}`,
          outOf(each.rawScore, each.maxScore),
        ),
  );
  return html`${unmarkedNotice(mark)}<table class="reckoning">
      ${problems.length > 1 && parts}
      ${row(`Raw score${byTeacher(problems.length === 1 && problems[0]?.earned !== rawScore)}`, outOf(rawScore, maxScore))}
      ${(assignment?.late || penalty > 0) && row(penalty > 0 ? `Penalty, ${latenessText(mark)}` : 'Late penalty', signed(-penalty) || '0')}
      ${added !== 0 && row('From your teacher', signed(added))}
      ${row(mark.status && score !== null ? 'Score so far' : `Final score${byTeacher(mark.isOverridden)}`, outOf(score, maxScore), 'final')}
      ${gradebook && isRescaled(mark) && row('In the gradebook', outOf(gradebook.score, gradebook.maxScore), 'final')}
    </table>
    ${timesText(mark, assignment)}
    ${comments.length > 0 && html`<section class="part"><h2>From your teacher</h2>${comments.map(quoted)}</section>`}`;
}
