import { roundPoints } from '../../model/score.ts';
import { plural } from '../../model/text.ts';
import { badge, bar } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { Board } from './page-data.ts';
import { shortNames } from './short-names.ts';
import {
  BAND_COUNT,
  type CaseFailures,
  type Entry,
  mean,
  median,
  mostFailedFirst,
  type Pattern,
  scoreBands,
  scoreOf,
  sharedPatterns,
} from './statistics.ts';

type Noun = Board['noun'];
type Names = Map<string, string>;

const MOST_CASES = 6;
const MOST_PATTERNS = 30;

/** A button that narrows the grid to these entries. */
function filterButton(entries: Entry[], label: string, content: Content): Markup {
  const rows = entries.map(({ index }) => index).join(' ');
  const disabled = entries.length === 0 && html` disabled`;
  return html`<button type="button" aria-pressed="false" data-rows="${rows}" data-label="${label}"${disabled}>${content}</button>`;
}

function panel(kind: string, heading: Content, content: Content): Markup {
  return html`<section class="panel ${kind}"><h2>${heading}</h2>${content}</section>`;
}

function histogram(entries: Entry[], noun: Noun): Markup {
  const bands = scoreBands(entries);
  const tallest = Math.max(1, ...bands.map(({ length }) => length));
  const columns = bands.map((members, band) => {
    const isFull = band === BAND_COUNT - 1;
    const label = isFull ? 'Full marks' : `Scored ${10 * band}–${10 * band + 9}%`;
    const height = members.length === 0 ? 0 : Math.max(2, Math.round((100 * members.length) / tallest));
    return filterButton(
      members,
      label,
      html`<span class="spoken">${label}: ${plural(members.length, noun)}</span>
        <svg aria-hidden="true">
          <text x="50%" y="${100 - height}%" dy="-4">${members.length > 0 && members.length}</text>
          <rect y="${100 - height}%" width="100%" height="${height}%" rx="2"/>
        </svg>
        <span aria-hidden="true">${10 * band}${isFull && '%'}</span>`,
    );
  });
  return html`<div class="histogram">${columns}</div>`;
}

function scoresPanel(entries: Entry[], noun: Noun): Markup {
  const scores = entries.flatMap((entry) => scoreOf(entry) ?? []);
  if (scores.length === 0) return panel('scores', 'Scores', html`<p class="muted">There are no scores.</p>`);
  const figures = {
    median: roundPoints(median(scores)),
    mean: Math.round(10 * mean(scores)) / 10,
    'out of': entries.reduce((most, { maxScore }) => Math.max(most, maxScore), 0),
    ...(scores.length < entries.length && { 'no score': entries.length - scores.length }),
  };
  const listed = Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return panel('scores', 'Scores', [html`<dl class="figures flow">${listed}</dl>`, histogram(entries, noun)]);
}

function hardestPanel(cases: CaseFailures[], short: Names): Markup {
  const items = mostFailedFirst(cases)
    .filter(({ failed }) => failed.length > 0)
    .slice(0, MOST_CASES)
    .map(({ name, ran, failed }) => {
      const line = html`<bdi class="what" title="${name}">${short.get(name)}</bdi>${bar(failed.length / ran)}
        <span class="count">${failed.length} <span class="muted">of ${ran}</span></span>`;
      return filterButton(failed, `Failed ${name}`, line);
    });
  const content =
    items.length > 0 ? html`<div class="choices">${items}</div>` : html`<p class="muted">No case was failed.</p>`;
  return panel('hardest', 'Most failed cases', content);
}

function describe({ failures }: Pattern, short: Names): string {
  if (failures.length === 0) return 'did not compile';
  if (failures.length === short.size) return 'every case';
  const names = failures.slice(0, 4).map(({ name }) => short.get(name));
  return failures.length === 1
    ? names.join()
    : `${failures.length} cases: ${names.join(', ')}${failures.length > 4 ? ', …' : ''}`;
}

function patternsPanel(entries: Entry[], short: Names, noun: Noun): Markup {
  const patterns = sharedPatterns(entries);
  const items = patterns.slice(0, MOST_PATTERNS).map((pattern, place) => {
    const verdicts = new Set(pattern.failures.map(({ verdict }) => verdict));
    const description = describe(pattern, short);
    const line = html`${verdicts.size > 0 ? [...verdicts].map(badge) : badge('CE')}
      <span class="what" title="${description}">${description}</span>
      <span class="count">${pattern.members.length} <span class="muted">${noun}s</span></span>`;
    return filterButton(pattern.members, `Failing pattern ${place + 1}`, line);
  });
  const rest = patterns.length - items.length;
  const content =
    items.length > 0
      ? html`<div class="choices">${items}${rest > 0 && html`<p class="muted">and ${plural(rest, 'smaller group')}</p>`}</div>`
      : html`<p class="muted">No two ${noun}s failed in the same way.</p>`;
  const count = items.length > 1 && html` <span class="muted">${patterns.length} groups</span>`;
  return panel('patterns', ['Same failing pattern', count], content);
}

/** Nothing for a single result, which its own row says all about. */
export function overview(entries: Entry[], cases: CaseFailures[], noun: Noun): Content {
  if (entries.length < 2) return undefined;
  const short = shortNames(cases.map(({ name }) => name));
  const panels = [scoresPanel(entries, noun), hardestPanel(cases, short), patternsPanel(entries, short, noun)];
  return html`<div class="overview">${panels}</div>`;
}
