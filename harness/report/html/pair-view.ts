import type { Region } from '../../model/similarity.ts';
import { CAUTION, type NamedPair, percentAlike } from '../similar-pairs.ts';
import { html, type Markup, verbatim } from './markup.ts';
import type { ListedSource } from './source-listing.ts';

/** As many as styles/similar.css has. */
const TINTS = 4;

const tintOf = (part: number): string => `tint-${part % TINTS}`;

/** `regions` has this side of each match, in the order that numbers them. */
function markedListing({ path, text, isCut }: ListedSource, regions: Region[]): Markup {
  const own = [...regions.entries()].filter(([, { file }]) => file === path);
  const lines = text.split('\n').map((line, index) => {
    const code = verbatim(line, '\t');
    const around = own.filter(([, { firstLine, lastLine }]) => firstLine <= index + 1 && index < lastLine);
    // A line may hold several parts, as when a whole program is on one.
    const starting = around.flatMap(([part, { firstLine }]) => (firstLine === index + 1 ? part : []));
    const part = starting[0] ?? around.at(-1)?.[0];
    if (part === undefined) return html`<li>${code}</li>`;
    const labels = starting.map(
      (each) => html`<b data-start="${each}"><span class="spoken">Part </span>${each + 1}</b>`,
    );
    return html`<li class="${tintOf(part)}" data-part="${part}">${labels}<mark>${code}</mark></li>`;
  });
  return html`<figure class="source">
    <figcaption><bdi>${path}</bdi>${isCut && html`<span class="tag">too long to show in full</span>`}</figcaption>
    <ol>${lines}</ol>
  </figure>`;
}

function side(name: string, sources: ListedSource[], regions: Region[]): Markup {
  const hasMatch = ({ path }: ListedSource): number => Number(regions.some(({ file }) => file === path));
  const listings = sources
    .toSorted((left, right) => hasMatch(right) - hasMatch(left))
    .map((source) => markedListing(source, regions));
  return html`<section>
    <h2><bdi>${name}</bdi></h2>
    <div class="pane" tabindex="0" role="group" aria-label="Code of ${name}">
      ${sources.length > 0 ? listings : html`<p class="muted">This report does not hold the code.</p>`}
    </div>
  </section>`;
}

/** Two students' code side by side, with the matching parts marked. */
export function pairView(pair: NamedPair, sources: ListedSource[][]): Markup {
  const { students, problem, group, matches = [] } = pair;
  const buttons = matches.map(
    (_, part) =>
      html`<button type="button" class="${tintOf(part)}" data-part="${part}" aria-label="Part ${part + 1}">${part + 1}</button>`,
  );
  const sides = ([0, 1] as const).map((which) =>
    side(
      students[which],
      sources[which] ?? [],
      matches.map((match) => match[which]),
    ),
  );
  return html`<div class="comparison">
    <header>
      <h1>${percentAlike(pair)} alike in <bdi>${problem}</bdi></h1>
      <p class="muted">${CAUTION} Starter code, and what most of the class shares, does not count.</p>
      ${group && html`<details><summary>In a group of ${group.length}, each like another</summary><p tabindex="0">${group.map((name, place) => html`${place > 0 && ', '}<bdi>${name}</bdi>`)}</p></details>`}
      ${matches.length > 0 && html`<p class="flow parts"><span class="muted">Go to a matching part</span>${buttons}</p>`}
    </header>
    ${sides}
  </div>`;
}
