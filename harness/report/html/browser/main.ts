import type { List, Row } from '../page-data.ts';
import { Details } from './details.ts';
import { all, closest, find, unpack } from './dom.ts';
import { startList } from './list.ts';
import { startPairs } from './pairs.ts';
import { keepScroll, keepUnfolded, startKeepingPlace } from './place.ts';
import { startPrinting } from './print.ts';
import { startLinks } from './subjects.ts';

for (const time of document.querySelectorAll('time')) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || closest(event, 'input, dialog')) return;
  event.preventDefault();
  (closest(event, '.list') ?? document).querySelector('input')?.focus();
});

const lists = await Promise.all(
  all(document, '.list').map(async (section) => ({
    section,
    list: await unpack<List>(find(section, '[data-packed="list"]')),
  })),
);
const everyRow = lists.flatMap(({ list }) => list.views.flatMap((view): Row[] => view.rows));
const rows = new Map(everyRow.map((row) => [row.index, row]));
const details = new Details();
const similar = document.querySelector<HTMLElement>('.similar');
const pairs = similar ? [await startPairs(similar, rows, details)] : [];
const listWalks = lists.map(({ section, list }) => startList(section, list, details));
const links = startLinks(rows, details);
startPrinting();
details.start(() => [...listWalks.flatMap((walksOf) => walksOf()), ...pairs, ...links]);
keepUnfolded('open lists', () => all(document, 'main details'));
keepScroll('page', () => [document.documentElement, ...all(document, '.attention ul, .choices')]);
await startKeepingPlace(() => details.drawn);
