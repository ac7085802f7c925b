import { basename } from 'node:path';
import type { ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import { groupOf } from '../model/group.ts';
import type { Coverage, Rejection } from '../model/strength.ts';
import { clip, plural } from '../model/text.ts';
import { visible } from './plain-text.ts';

/** Leaves room for an indent within 110 columns. */
const WIDTH = 108;
const MOST_CHARACTERS = { solution: 28, group: 12, case: 40 };
const MOST_CASES = 200;
const CASES_PER_BLOCK = 40;
const GAP = '  ';

/** Cases of one group, a character each, under one heading. */
interface Block {
  heading: string;
  width: number;
  /** `number` counts from 1 within the group. */
  cases: { name: string; number: number }[];
}

const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - stringWidth(text)));

function blocksOf(cases: string[]): Block[] {
  return [...new Set(cases.map(groupOf))].flatMap((group) => {
    const members = cases.filter((name) => groupOf(name) === group).map((name, index) => ({ name, number: index + 1 }));
    return Array.from({ length: Math.ceil(members.length / CASES_PER_BLOCK) }, (_, index): Block => {
      const start = index * CASES_PER_BLOCK;
      const heading = clip(visible(group), MOST_CHARACTERS.group) + (start > 0 ? ` from ${start + 1}` : '');
      const part = members.slice(start, start + CASES_PER_BLOCK);
      return { heading, width: Math.max(part.length, stringWidth(heading)), cases: part };
    });
  });
}

/** Fills rows of this width from the left, keeping the order. */
function wrap<T>(items: T[], widthOf: (item: T) => number, width: number): T[][] {
  const rows: T[][] = [];
  let room = 0;
  for (const item of items) {
    const needed = GAP.length + widthOf(item);
    if (needed > room) {
      rows.push([]);
      room = width;
    }
    rows.at(-1)?.push(item);
    room -= needed;
  }
  return rows;
}

function labelOf({ expected, solution }: Rejection): string {
  return `${expected.padEnd(3)} ${clip(visible(basename(solution)), MOST_CHARACTERS.solution)}`;
}

function markerFor(paint: ChalkInstance, cases: string[], { rejectedBy, notRun }: Rejection): (name: string) => string {
  const verdicts = new Map(rejectedBy.map((each) => [each.case, each.verdict]));
  const unmet = new Set(cases.slice(cases.length - notRun));
  return (name) => {
    const verdict = verdicts.get(name);
    return verdict ? paint.yellow(verdict.charAt(0)) : paint.dim(unmet.has(name) ? '?' : '·');
  };
}

/** Names the columns of a block, unless its cases are named by their numbers. */
function keyLines({ heading, cases }: Block, headingWidth: number): string[] {
  const named = cases.map(({ name, number }) => ({ number, stem: name.slice(name.indexOf('/') + 1) }));
  if (named.every(({ number, stem }) => Number(stem) === number)) return [];
  const entries = named.map(({ number, stem }) => `${number}=${clip(visible(stem), MOST_CHARACTERS.case)}`);
  return wrap(entries, stringWidth, WIDTH - headingWidth).map((row, index) =>
    [padded(index === 0 ? heading : '', headingWidth), ...row].join(GAP),
  );
}

/** A row for each wrong solution and a character for each case. Cases that do not fit go on in another band. */
export function rejectionTable(paint: ChalkInstance, { cases, rejections }: Coverage): string[] {
  const blocks = blocksOf(cases.slice(0, MOST_CASES));
  const rows = rejections.map((each) => ({ label: labelOf(each), marker: markerFor(paint, cases, each) }));
  const labelWidth = Math.max(...rows.map(({ label }) => stringWidth(label)));
  const bands = wrap(blocks, ({ width }) => width, WIDTH - labelWidth).flatMap((band) => {
    const line = (label: string, cell: (block: Block) => string): string =>
      [padded(label, labelWidth), ...band.map((block) => padded(cell(block), block.width))].join(GAP).trimEnd();
    return [
      line('', ({ heading }) => heading),
      paint.dim(line('', (block) => block.cases.map(({ number }) => number % 10).join(''))),
      ...rows.map(({ label, marker }) => line(label, (block) => block.cases.map(({ name }) => marker(name)).join(''))),
    ];
  });
  const headingWidth = Math.max(...blocks.map(({ heading }) => stringWidth(heading)));
  const leftOut = cases.length - MOST_CASES;
  const notes = [
    'A letter starts the verdict that the case gave; · passed; ? not run, after a TLE, MLE or OLE.',
    ...blocks.flatMap((block) => keyLines(block, headingWidth)),
    ...(leftOut > 0 ? [`The JSON report has ${plural(leftOut, 'more case')}.`] : []),
  ];
  return [...bands, ...notes.map((note) => paint.dim(note))];
}
