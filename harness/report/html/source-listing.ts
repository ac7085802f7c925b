import type { SourceLocation } from '../../model/result.ts';
import { clip } from '../../model/text.ts';
import { type Content, html, type Markup, verbatim } from './markup.ts';

export interface SourceText {
  path: string;
  text: string;
}

export interface ListedSource extends SourceText {
  isCut: boolean;
}

/** For all of one submission's files, so that a bundled library cannot swamp the page. */
const MOST_CHARACTERS = 200_000;
const MOST_LINES = 5000;

export function boundedSources(sources: SourceText[]): ListedSource[] {
  let [characters, lines] = [MOST_CHARACTERS, MOST_LINES];
  return sources.map(({ path, text }) => {
    const whole = text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
    const kept = clip(whole, Math.max(0, characters)).split('\n', Math.max(0, lines));
    const shown = kept.join('\n');
    characters -= shown.length;
    lines -= kept.length;
    return { path, text: shown, isCut: shown !== whole };
  });
}

/** A location may name its file by a longer or a shorter path than the listing does. */
function fileOf({ file }: SourceLocation, sources: ListedSource[]): ListedSource | undefined {
  const endsWith = (long: string, short: string): boolean => long.replaceAll('\\', '/').endsWith(`/${short}`);
  const longestFirst = sources.toSorted((left, right) => right.path.length - left.path.length);
  return (
    sources.find(({ path }) => path === file) ??
    longestFirst.find(({ path }) => endsWith(file, path) || endsWith(path, file))
  );
}

function listing({ path, text, isCut }: ListedSource, faultyLines: Set<number>): Markup {
  const lines = text.split('\n').map((line, index) => {
    const code = verbatim(line, '\t');
    return faultyLines.has(index + 1) ? html`<li class="faulty"><mark>${code}</mark></li>` : html`<li>${code}</li>`;
  });
  return html`<figure class="source">
    <figcaption><bdi>${path}</bdi>${isCut && html`<span class="tag">too long to show in full</span>`}</figcaption>
    <ol>${lines}</ol>
  </figure>`;
}

export function sourceListings(sources: ListedSource[], faults: SourceLocation[]): Content {
  const placed = faults.map((location) => ({ line: location.line, file: fileOf(location, sources) }));
  return sources.map((source) =>
    listing(source, new Set(placed.filter(({ file }) => file === source).map(({ line }) => line))),
  );
}
