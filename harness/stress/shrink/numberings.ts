// Which numbers in a test may refer to the items that one of its counts counts.
import { integerIn, type Place, type Rows, type Section, type Starts } from './layout.ts';

const MOST = { columns: 4, numberings: 12 };

/** The items that the number at `place` counts. Each section refers to them in its `columns`, counting from `base`. */
export interface Numbering {
  sections: Section[];
  starts: Starts;
  place: Place;
  count: number;
  columns: number[][];
  base: number;
  /** 0 for the likeliest. */
  doubt: number;
}

type Counted = Pick<Numbering, 'sections' | 'starts' | 'place' | 'count'>;

const isSame = (left: Place, right: Place): boolean => left[0] === right[0] && left[1] === right[1];

export const isCountedBy = (section: Section, place: Place): boolean =>
  section.kind !== 'header' && isSame(section.count, place);

/** The sets of columns of one section that may hold indices, the likeliest first. A list is one column. */
function indexColumns(rows: Rows, { sections, starts, place, count }: Counted, at: number): number[][] {
  const lines = rows.slice(starts[at], starts[at + 1]);
  const { kind } = sections[at] as Section;
  // A root's parent is often written as -1.
  const isIndex = (token: string): boolean => integerIn(token) >= -1 && integerIn(token) <= count;
  if (kind === 'word') return [[]];
  if (kind === 'list') return lines.flat().every(isIndex) ? [[0], []] : [[]];
  const columns = Array.from({ length: MOST.columns }, (_, column) => column).filter(
    (column) =>
      !isSame(place, [at, column]) &&
      !sections.some((section) => isCountedBy(section, [at, column])) &&
      lines.some((line) => column < line.length) &&
      lines.every((line) => isIndex(line[column] ?? '0')),
  );
  const pairs = columns.slice(1).map((column, before) => [columns[before] as number, column]);
  const sets = [...pairs, columns, [], ...columns.map((column) => [column])];
  return [...new Map(sets.map((set) => [set.join(), set])).values()];
}

function* numberingsOf(rows: Rows, counted: Counted, otherCounts: number[]): Generator<Numbering> {
  const { sections, starts, count } = counted;
  let choices = [{ columns: [] as number[][], doubt: 0 }];
  for (const at of sections.keys()) {
    const sets = indexColumns(rows, counted, at);
    choices = choices
      .flatMap(({ columns, doubt }) => sets.map((set, rank) => ({ columns: [...columns, set], doubt: doubt + rank })))
      .sort((left, right) => left.doubt - right.doubt)
      .slice(0, MOST.numberings);
  }
  yield { ...counted, columns: sections.map(() => []), base: 1, doubt: 0 };
  for (const { columns, doubt } of choices.filter((each) => each.columns.some((set) => set.length > 0))) {
    let [least, most] = [count, 0];
    for (const [at, set] of columns.entries())
      for (const line of set.length > 0 ? rows.slice(starts[at], starts[at + 1]) : [])
        for (const token of sections[at]?.kind === 'list' ? line : set.map((column) => line[column] ?? '1'))
          [least, most] = [Math.min(least, Number(token)), Math.max(most, Number(token))];
    // Vertices are no larger than the number of edges either, but they fit the number of vertices better.
    const misfit = otherCounts.some((other) => other >= most && other < count) ? 3 : 0;
    const bases = most === count ? [1] : least === 0 ? [0, 1] : [1, 0];
    for (const [rank, base] of bases.entries()) yield { ...counted, columns, base, doubt: doubt + misfit + rank };
  }
}

/** Any number in a header may count items, such as vertices, that have no section of their own. */
export function numberingsIn(rows: Rows, sections: Section[], starts: Starts, mostItems: number): Numbering[] {
  const counts = sections
    .flatMap(({ kind }, at) =>
      (kind === 'header' ? (rows[starts[at] as number] as string[]) : []).map(
        (token, column): Counted => ({ sections, starts, place: [at, column], count: integerIn(token) }),
      ),
    )
    .filter(({ count }) => count > 0 && count <= mostItems);
  const values = counts.map(({ count }) => count);
  return counts.flatMap((counted) => [...numberingsOf(rows, counted, values)]);
}
