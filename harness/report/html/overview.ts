import { plural } from '../../model/text.ts';
import { badge, bar } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { caseKey, isFailure, type Noun, type Row, type Subject } from './page-data.ts';
import { shortNames } from './short-names.ts';
import {
  BAND_COUNT,
  type CaseFailures,
  type Entry,
  isStoppedEarly,
  mostFailedFirst,
  type Pattern,
  roundedMean,
  roundedMedian,
  scoreBands,
  sharedPatterns,
} from './statistics.ts';

type Names = Map<string, string>;

/** A button that narrows the list. A case needs no `members`, since the grid knows who failed it. */
export function filterButton(key: string, label: string, content: Content, members?: Subject[]): Markup {
  const rows = members && html` data-rows="${members.map(({ index }) => index).join(' ')}"`;
  const disabled = members?.length === 0 && html` disabled`;
  return html`<button type="button" aria-pressed="false" data-filter="${key}" data-label="${label}"${rows}${disabled}>${content}</button>`;
}

export function panel(kind: string, heading: Content, content: Content): Markup {
  return html`<section class="panel ${kind}"><h2>${heading}</h2>${content}</section>`;
}

function histogram(rows: Row[], maxScore: number, noun: Noun): Markup {
  const bands = scoreBands(rows, maxScore);
  const tallest = Math.max(1, ...bands.map(({ length }) => length));
  const columns = bands.map((members, band) => {
    const isFull = band === BAND_COUNT - 1;
    const label = isFull ? 'Full marks' : `Scored ${10 * band}–${10 * band + 9}%`;
    const height = members.length === 0 ? 0 : Math.max(2, Math.round((100 * members.length) / tallest));
    return filterButton(
      `score:${10 * band}`,
      label,
      html`<span class="spoken">${label}: ${plural(members.length, noun)}</span>
        <svg aria-hidden="true">
          <text x="50%" y="${100 - height}%" dy="-4">${members.length > 0 && members.length}</text>
          <rect y="${100 - height}%" width="100%" height="${height}%" rx="2"/>
        </svg>
        <span aria-hidden="true">${10 * band}${isFull && '%'}</span>`,
      members,
    );
  });
  return html`<div class="histogram">${columns}</div>`;
}

export function scoresPanel(heading: string, rows: Row[], maxScore: number, noun: Noun): Markup {
  const scores = rows.flatMap(({ score }) => score ?? []);
  if (scores.length === 0) return panel('scores', heading, html`<p class="muted">There are no scores.</p>`);
  const figures = {
    median: roundedMedian(scores),
    mean: roundedMean(scores),
    'out of': maxScore,
    ...(scores.length < rows.length && { 'no score': rows.length - scores.length }),
  };
  const listed = Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return panel('scores', heading, [html`<dl class="figures flow">${listed}</dl>`, histogram(rows, maxScore, noun)]);
}

function hardestPanel(cases: CaseFailures[], short: Names): Markup {
  const items = mostFailedFirst(cases).map(({ name, ran, failed }) => {
    const line = html`<bdi class="what" title="${name}">${short.get(name)}</bdi>${bar(failed.length / (ran || 1))}
      <span class="count">${failed.length} <span class="muted">of ${ran}</span></span>`;
    return filterButton(caseKey(name), `Failed ${name}`, line);
  });
  const failedCount = cases.filter(({ failed }) => failed.length > 0).length;
  if (failedCount === 0) return panel('hardest', 'Most failed cases', html`<p class="muted">No case was failed.</p>`);
  const heading = html`Most failed cases <span class="muted">${failedCount} of ${cases.length} ${failedCount === 1 ? 'was' : 'were'} failed</span>`;
  return panel('hardest', heading, html`<div class="choices">${items}</div>`);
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
  const items = patterns.map((pattern, place) => {
    const verdicts = new Set(pattern.failures.map(({ verdict }) => verdict));
    const description = describe(pattern, short);
    const line = html`${verdicts.size > 0 ? [...verdicts].map(badge) : badge('CE')}
      <span class="what" title="${description}">${description}</span>
      <span class="count">${pattern.members.length} <span class="muted">${noun}s</span></span>`;
    const members = pattern.members.map(({ subject }) => subject);
    return filterButton(`like:${members[0]?.key}`, `Failing pattern ${place + 1}`, line, members);
  });
  const stopped = entries.filter((entry) => isFailure(entry.verdict) && isStoppedEarly(entry)).length;
  const content = [
    items.length > 0 && html`<div class="choices">${items}</div>`,
    stopped > 0 && html`<p class="muted">${plural(stopped, noun)} stopped early, and cannot be compared.</p>`,
    items.length + stopped === 0 && html`<p class="muted">No two ${noun}s failed in the same way.</p>`,
  ];
  const count = items.length > 1 && html` <span class="muted">${patterns.length} groups</span>`;
  return panel('patterns', ['Same failing pattern', count], content);
}

/** Nothing for a single result, which its own row says all about. */
export function overview(entries: Entry[], cases: CaseFailures[], noun: Noun, scores: Markup): Content {
  if (entries.length < 2) return undefined;
  const short = shortNames(cases.map(({ name }) => name));
  const panels = [scores, hardestPanel(cases, short), patternsPanel(entries, short, noun)];
  return html`<div class="overview">${panels}</div>`;
}
