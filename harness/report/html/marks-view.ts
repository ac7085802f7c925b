// The list's view of the final marks: its rows, and the figures above them.
import type { AssignmentRecord } from '../../model/marks.ts';
import { plural } from '../../model/text.ts';
import { OVERRIDE_LEGEND, termsText } from '../marks.ts';
import { resultRowOf } from './board.ts';
import { bar, capitalised } from './labels.ts';
import { KEYS_HINT } from './legend.ts';
import type { View } from './list.ts';
import { type Content, html, type Markup } from './markup.ts';
import { filterButton, panel, scoresPanel } from './overview.ts';
import type { MarkRow } from './page-data.ts';
import { isRescored, type ShownMark, STANDINGS } from './shown-mark.ts';
import { roundedMean } from './statistics.ts';
import { entriesOf, type JudgedSubject } from './subjects.ts';

function markRowOf(judged: JudgedSubject, mark: ShownMark): MarkRow {
  const results = entriesOf([judged]).map((entry) => resultRowOf(entry, []));
  return {
    ...judged.subject,
    name: mark.name,
    id: mark.id,
    late: mark.late,
    score: mark.score,
    isGiven: mark.isOverridden,
    verdicts: results.flatMap(({ verdicts }) => verdicts),
    tags: [...new Set(results.flatMap(({ tags }) => tags))],
    mark,
    outcomes: results.map(({ verdict, outcome }) => ({ verdict, outcome })),
  };
}

function partsPanel(rows: MarkRow[], { problems }: ShownMark): Content {
  if (problems.length < 2) return undefined;
  const items = problems.map(({ title, maxScore, marks }, place) => {
    const scores = rows.flatMap(({ mark }) => mark.problems[place]?.rawScore ?? []);
    const mean = scores.length > 0 ? roundedMean(scores) : undefined;
    const line = html`<bdi class="what" title="${title}">${title}</bdi>${bar((mean ?? 0) / (maxScore || 1))}
      <span class="count">${mean ?? '–'} <span class="muted">of ${maxScore}</span></span>`;
    // The judged parts come first, as their views do after this one.
    return marks === 'person'
      ? html`<div>${line}</div>`
      : html`<button type="button" data-tab="${place + 1}">${line}</button>`;
  });
  return panel('means', 'Mean of each part', html`<div class="choices">${items}</div>`);
}

function standingsPanel(rows: MarkRow[]): Content {
  const items = Object.entries(STANDINGS).flatMap(([word, holds]) => {
    const members = rows.filter(({ mark }) => holds(mark));
    const line = html`<span class="what">${capitalised(word)}</span>${bar(members.length / rows.length)}
      <span class="count">${members.length} <span class="muted">of ${rows.length}</span></span>`;
    return members.length > 0 ? filterButton(word, capitalised(word), line, members) : [];
  });
  return items.length > 0 && panel('standings', 'Students', html`<div class="choices">${items}</div>`);
}

function marksLegend(marks: ShownMark[], assignment: AssignmentRecord | undefined): Markup {
  const hasStar = marks.some(({ isOverridden, problems }) => isOverridden || problems.some(isRescored));
  const terms = assignment && termsText(assignment);
  return html`<p class="legend flow muted">
    ${hasStar && html`<span>${OVERRIDE_LEGEND}</span>`}${terms && html`<span>${terms}</span>`}${KEYS_HINT}
  </p>`;
}

/** Says so where the page's figures are not those of grades.csv. */
export function scaleNotice(subjects: JudgedSubject[]): Content {
  const { unscaled, maxScore } = subjects[0]?.mark ?? {};
  if (!unscaled) return undefined;
  return html`<p class="muted">Marks are out of ${maxScore}, as in the roster. grades.csv and the adjustments count ${plural(unscaled.maxScore, 'point')}.</p>`;
}

/** None where the report has no marks to show. */
export function marksView(subjects: JudgedSubject[], assignment: AssignmentRecord | undefined): View | undefined {
  const rows = subjects.flatMap((each) => (each.mark ? markRowOf(each, each.mark) : []));
  const marks = rows.map(({ mark }) => mark);
  const [first] = marks;
  if (!first) return undefined;
  const panels = [
    scoresPanel('Final marks', rows, first.maxScore, 'student'),
    partsPanel(rows, first),
    standingsPanel(rows),
  ];
  return {
    data: { kind: 'marks', rows },
    label: 'Marks',
    overview: rows.length > 1 && html`<div class="overview">${panels}</div>`,
    legend: marksLegend(marks, assignment),
  };
}
