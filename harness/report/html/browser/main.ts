import type { Board } from '../page-data.ts';
import { Details } from './details.ts';
import { closest, find, unpack } from './dom.ts';
import { startGrid } from './grid.ts';
import { startPairs } from './pairs.ts';
import { startPrinting } from './print.ts';
import { startLinks } from './results.ts';

for (const time of document.querySelectorAll('time')) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || closest(event, 'input, dialog')) return;
  event.preventDefault();
  (closest(event, '.board') ?? document).querySelector('input')?.focus();
});

const boards = await Promise.all(
  Array.from(document.querySelectorAll<HTMLElement>('.board'), async (section) => ({
    section,
    board: await unpack<Board>(find(section, '[data-packed="board"]')),
  })),
);
const rows = new Map(boards.flatMap(({ board }) => board.rows.map((row) => [row.index, row])));
const details = new Details();
const similar = document.querySelector<HTMLElement>('.similar');
const pairs = similar ? [await startPairs(similar, rows, details)] : [];
const grids = boards.map(({ section, board }) => startGrid(section, board, details));
startLinks(rows, details);
startPrinting();
details.start(() => [...grids.flatMap((walksOf) => walksOf()), ...pairs]);
