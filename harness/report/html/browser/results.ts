import { html } from '../markup.ts';
import { BATCH_SIZE, type Row } from '../page-data.ts';
import { resultBody, resultHeader } from '../result-view.ts';
import type { ShownResult } from '../shown-result.ts';
import type { Details, Item } from './details.ts';
import { closest, unpack } from './dom.ts';

export async function loadSubmission(index: number): Promise<ShownResult> {
  const batch = document.querySelectorAll('[data-packed="batch"]').item(Math.floor(index / BATCH_SIZE));
  return (await unpack<ShownResult[]>(batch))[index % BATCH_SIZE] as ShownResult;
}

export function resultItem({ key, index, name, id, hasNamesake }: Row): Item {
  return {
    key,
    async load() {
      const submission = await loadSubmission(index);
      const content = html`${resultHeader(submission)}${resultBody(submission)}`;
      return { name: hasNamesake ? `${name} (${id})` : submission.name, content };
    },
  };
}

/** Makes the names and scores outside the grids open their results. */
export function startLinks(rows: Map<number, Row>, details: Details): void {
  document.addEventListener('click', (event) => {
    const link = closest(event, '[data-open]');
    if (!link) return;
    const unfolded = [...document.querySelectorAll<HTMLElement>('[open] [data-open]')];
    // A result that is listed twice is one step.
    const links = unfolded.filter((each) => each === link || each.dataset.open !== link.dataset.open);
    const byIndex = new Map(links.map((each) => [Number(each.dataset.open), each]));
    const steps = [...byIndex.values()];
    const items = Array.from(byIndex.keys(), (index) => resultItem(rows.get(index) as Row));
    details.open({ items, onClose: (place) => steps[place]?.focus() }, steps.indexOf(link));
  });
}
