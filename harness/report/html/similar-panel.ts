import type { AnyReport } from '../../model/grade.ts';
import { plural } from '../../model/text.ts';
import { CAUTION, hasSeveralProblems, namedPairs, percentAlike } from '../similar-pairs.ts';
import { type Content, html } from './markup.ts';
import { packed } from './pack.ts';

/** The rest start folded. */
const MOST_UNFOLDED = 6;

/** Lists the similar pairs. Their code is in the page already, with each student's details. */
export function similarPanel(report: AnyReport): Content {
  if (report.command !== 'grade') return undefined;
  const [pairs, notes, namesProblem] = [namedPairs(report), report.similarNotes ?? [], hasSeveralProblems(report)];
  if (pairs.length + notes.length === 0) return undefined;
  const items = pairs.map(
    (pair, index) => html`<li>
      <b>${percentAlike(pair)}</b>
      <span>
        <button type="button" class="link" data-pair="${index}"><bdi>${pair.students[0]}</bdi> and <bdi>${pair.students[1]}</bdi></button>
        ${namesProblem && html` <bdi class="muted">${pair.problem}</bdi>`}
        ${pair.group && html` <span class="tag">in a group of ${pair.group.length}</span>`}
      </span>
    </li>`,
  );
  const rest = items.slice(MOST_UNFOLDED);
  return html`<section class="panel similar">
    <header class="flow"><h2>Similar code</h2><p class="muted">${CAUTION}</p></header>
    ${items.length > 0 && html`<ul>${items.slice(0, MOST_UNFOLDED)}</ul>`}
    ${rest.length > 0 && html`<details><summary>${plural(rest.length, 'more pair')}</summary><ul>${rest}</ul></details>`}
    ${notes.map((note) => html`<p class="muted">${note}</p>`)}
    ${packed('pairs', pairs)}
  </section>`;
}
