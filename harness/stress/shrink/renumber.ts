// Removes a stretch of numbered items from one test, and renumbers what refers to the others.
import { integerIn, type Place, type Rows, type Section } from './layout.ts';
import { isCountedBy, type Numbering } from './numberings.ts';

const MOST_NEIGHBOURS = 4;

export interface Stretch {
  start: number;
  size: number;
}

interface Repair {
  /** Which item stands in for a removed one. */
  replacementOf(item: number): number | undefined;
  /** A table links items: as edges, which must not become loops or repeats, or as a grid with a column for each. */
  isGraph: boolean;
}

const isWithin = ({ start, size }: Stretch, item: number): boolean => item >= start && item < start + size;

/** Two items are joined by a line that names both, or where the entry for one names the other, as its parent. */
function neighboursIn(rows: Rows, { sections, starts, place, columns, base }: Numbering): Map<number, number[]> {
  const neighbours = new Map<number, number[]>();
  const join = (from: number, to: number): unknown => neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
  for (const [at, section] of sections.entries()) {
    const set = columns[at] as number[];
    if (section.kind === 'header' || set.length === 0) continue;
    const lines = rows.slice(starts[at], starts[at + 1]);
    const entries = section.kind === 'list' ? lines.flat().map((token) => [token]) : lines;
    for (const [entry, line] of entries.entries()) {
      const named = set.map((column) => integerIn(line[column]) - base);
      const [from = -1, to = isCountedBy(section, place) ? entry + section.short : -1] = named;
      if (!(from >= 0 && to >= 0) || from === to) continue;
      join(from, to);
      join(to, from);
    }
  }
  return neighbours;
}

/** Merges each removed item into the nearest that stays, so that what was connected still is. */
function merging(neighbours: Map<number, number[]>, stretch: Stretch): Repair[] {
  if (stretch.size === 1)
    return (neighbours.get(stretch.start) ?? [])
      .slice(0, MOST_NEIGHBOURS)
      .map((replacement) => ({ replacementOf: () => replacement, isGraph: true }));
  const kept = [...neighbours.keys()].filter((item) => !isWithin(stretch, item)).sort((left, right) => left - right);
  const replacements = new Map(kept.map((item) => [item, item]));
  for (const [item, replacement] of replacements)
    for (const next of neighbours.get(item) ?? []) if (!replacements.has(next)) replacements.set(next, replacement);
  return kept.length > 0 ? [{ replacementOf: (item) => replacements.get(item), isGraph: true }] : [];
}

type Lines = (string | undefined)[][];

/** With one entry fewer than items, the first item has none, so the first that stays loses its own. */
const cut = <T>({ start, size }: Stretch, entries: T[], short = 0): T[] =>
  entries.toSpliced(Math.max(0, start - short), size);

/** For a line that has a token, or a character, for each item. */
function cutLine(stretch: Stretch, line: string[], count: number): string[] {
  if (line.length === count) return cut(stretch, line);
  return line.length === 1 && line[0]?.length === count ? [cut(stretch, [...line[0]]).join('')] : line;
}

/** Without the edges that merging has made loops, or the same as another. */
function simpleEdges(edges: Lines, ends: number[], wasMoved: (edge: number) => boolean): Lines {
  const endsOf = (edge: Lines[number]): Lines[number] => ends.map((column) => edge[column]).sort();
  const seen = new Set(edges.filter((_, at) => !wasMoved(at)).map((edge) => endsOf(edge).join()));
  return edges.filter((edge, at) => {
    const [from, to] = endsOf(edge);
    return !wasMoved(at) || (from !== to && seen.size < seen.add(`${from},${to}`).size);
  });
}

/** A token is undefined where it names an item that has no replacement. */
function editedSection(rows: Rows, numbering: Numbering, at: number, stretch: Stretch, repair: Repair): Lines {
  const { sections, starts, place, count, columns, base } = numbering;
  const [section, set] = [sections[at] as Section, columns[at] as number[]];
  const isRemoved = (token?: string): boolean => isWithin(stretch, integerIn(token) - base);
  const renumbered = (token: string): string | undefined => {
    const item = isRemoved(token) ? repair.replacementOf(integerIn(token) - base) : integerIn(token) - base;
    if (item === undefined) return undefined;
    return String(base + item - (item >= stretch.start ? stretch.size : 0));
  };
  const mapped = (line: string[]): Lines[number] =>
    line.map((token, column) => (set.includes(section.kind === 'list' ? 0 : column) ? renumbered(token) : token));
  const lines = rows.slice(starts[at], starts[at + 1]);
  if (section.kind === 'header') return lines.map(mapped);
  const isOwn = isCountedBy(section, place);
  const own = <T>(entries: T[]): T[] => (isOwn ? cut(stretch, entries, section.short) : entries);
  if (section.kind === 'word') return isOwn ? lines.map((line) => cutLine(stretch, line, count)) : lines;
  if (section.kind === 'list') return lines.map((line) => mapped(own(line)));
  if (set.length === 0) return own(lines).map((line) => (repair.isGraph ? cutLine(stretch, line, count) : line));
  const ends = set.slice(0, 2);
  const wasMoved = (edge: number): boolean => ends.some((column) => isRemoved(lines[edge]?.[column]));
  const kept =
    repair.isGraph && set.length > 1 ? simpleEdges(lines.map(mapped), ends, wasMoved) : own(lines).map(mapped);
  return kept.filter((line) => !line.includes(undefined));
}

function edited(rows: Rows, numbering: Numbering, stretch: Stretch, repair: Repair): Rows | undefined {
  const { sections, starts, place, count } = numbering;
  const parts = sections.map((_, at) => editedSection(rows, numbering, at, stretch, repair));
  const setCount = ([header, column]: Place, value: number): void => {
    parts[header] = [parts[header]?.[0]?.with(column, String(value)) ?? []];
  };
  for (const [at, section] of sections.entries())
    if (section.kind === 'table') setCount(section.count, (parts[at]?.length ?? 0) + section.short);
  setCount(place, count - stretch.size);
  const test = parts.flat();
  if (test.some((line) => line.includes(undefined))) return undefined;
  return [...rows.slice(0, starts[0]), ...(test as Rows), ...rows.slice(starts.at(-1))];
}

/** What referred to a removed item goes to a neighbour in the graph, or to the item before or after, or goes too. */
export function* withoutNumberedItems(rows: Rows, numbering: Numbering, stretch: Stretch): Generator<Rows> {
  const [before, after] = [stretch.start - 1, stretch.start + stretch.size];
  const hasIndices = numbering.columns.some((set) => set.length > 0);
  const beside = hasIndices ? [before, after].filter((item) => item >= 0 && item < numbering.count) : [];
  const repairs: Repair[] = [
    ...merging(neighboursIn(rows, numbering), stretch),
    ...beside.map((replacement) => ({ replacementOf: () => replacement, isGraph: false })),
    ...[true, false].map((isGraph) => ({ replacementOf: () => undefined, isGraph })),
  ];
  for (const repair of repairs) {
    const fewer = edited(rows, numbering, stretch, repair);
    if (fewer) yield fewer;
  }
}
