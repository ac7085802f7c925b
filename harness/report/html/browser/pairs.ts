import { visible } from '../../plain-text.ts';
import type { NamedPair } from '../../similar-pairs.ts';
import type { Row } from '../page-data.ts';
import { pairView } from '../pair-view.ts';
import type { Details, Item, Walk } from './details.ts';
import { all, closest, find, reveal, unpack } from './dom.ts';
import { loadSubject } from './subjects.ts';

/** How far below the top of its pane a part is put. */
const MARGIN = 48;

function pairItem(pair: NamedPair, rows: Map<number, Row>): Item {
  return {
    key: `${visible(pair.problem)}:${pair.indexes.map((index) => rows.get(index)?.key).join(' and ')}`,
    async load() {
      const subjects = await Promise.all(pair.indexes.map(loadSubject));
      const sources = subjects.map(
        ({ results }) => results.find(({ problem }) => problem === pair.problem)?.sources ?? [],
      );
      return { name: pair.students.join(' and '), content: pairView(pair, sources) };
    },
  };
}

const depthIn = (pane: Element, line: Element): number =>
  line.getBoundingClientRect().top - pane.getBoundingClientRect().top;

/** Brings a part level in both panes. If it was chosen by a click on its code, that pane stays put where it can. */
function showPart(chosen: HTMLElement): void {
  const startIn = (pane: Element | null): Element | null | undefined =>
    pane?.querySelector(`[data-start="${chosen.dataset.part}"]`);
  const ownPane = chosen.closest('.pane');
  const ownStart = startIn(ownPane);
  const depth = ownPane && ownStart ? depthIn(ownPane, ownStart) : MARGIN;
  for (const pane of document.querySelectorAll('.pane')) {
    const start = startIn(pane);
    if (start) pane.scrollTop += depthIn(pane, start) - depth;
  }
}

/** Makes the panel of similar code open its pairs. */
export async function startPairs(panel: HTMLElement, rows: Map<number, Row>, details: Details): Promise<Walk> {
  const links = all(panel, '[data-pair]');
  const pairs = await unpack<NamedPair[]>(find(panel, '[data-packed="pairs"]'));
  const walk: Walk = {
    items: pairs.map((pair) => pairItem(pair, rows)),
    onClose: (place) => reveal(links[place]),
  };
  document.addEventListener('click', (event) => {
    const [part, link] = [closest(event, '.comparison [data-part]'), closest(event, '[data-pair]')];
    if (part) showPart(part);
    if (link) details.open(walk, links.indexOf(link));
  });
  return walk;
}
