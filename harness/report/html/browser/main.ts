import type { Board } from '../page-data.ts';
import { Details } from './details.ts';
import { closest, find, unpack } from './dom.ts';
import { startGrid } from './grid.ts';
import { startPairs } from './pairs.ts';

const details = new Details();

for (const time of document.querySelectorAll('time')) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

document.addEventListener('click', (event) => {
  const link = closest(event, '[data-open]');
  if (!link) return;
  const links = [...document.querySelectorAll<HTMLElement>('[open] [data-open]')];
  details.open({
    indexes: links.map(({ dataset }) => Number(dataset.open)),
    place: links.indexOf(link),
    onClose: (place) => links[place]?.focus(),
  });
});

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || closest(event, 'input, dialog')) return;
  event.preventDefault();
  (closest(event, '.board') ?? document).querySelector('input')?.focus();
});

for (const panel of document.querySelectorAll<HTMLElement>('.similar')) startPairs(panel, details);

for (const section of document.querySelectorAll<HTMLElement>('.board')) {
  startGrid(section, await unpack<Board>(find(section, '[data-packed="board"]')), details);
}
