// Lists the ways to take numbered items, such as vertices, characters or whole tests, out of an input.
import { sha256 } from '../../system/files.ts';
import { type InputLayout, integerIn, layoutsOf, type Rows, rowsOf, textOf } from './layout.ts';
import { numberingsIn } from './numberings.ts';
import { type Stretch, withoutNumberedItems } from './renumber.ts';

/** With more tests than this, only whole tests are removed. */
const MOST_TESTS = 12;
const LONGEST_HEADER = 4;
/** Marks a line that is not in the input, as no token has a space. */
const ADDED_LINE = ' ';

/** Things that can be removed by stretches. */
interface Items {
  count: number;
  /** 0 for the likeliest. */
  doubt: number;
  without(stretch: Stretch): Iterable<Rows>;
}

function testsIn(rows: Rows, { tests, doubt }: InputLayout): Items {
  const isCounted = tests[0]?.[0] === 1;
  const without = ({ start, size }: Stretch): Rows[] => {
    const kept = [...rows.slice(0, tests[start]?.[0]), ...rows.slice(tests[start + size - 1]?.at(-1))];
    return [isCounted ? kept.with(0, [String(tests.length - size)]) : kept];
  };
  return { count: tests.length, doubt, without };
}

function itemsIn(rows: Rows, layout: InputLayout, mostItems: number): Items[] {
  const numberings = (layout.tests.length > MOST_TESTS ? [] : layout.tests).flatMap((starts) =>
    numberingsIn(rows, layout.sections, starts, mostItems),
  );
  return [
    testsIn(rows, layout),
    ...numberings.map((numbering) => ({
      count: numbering.count,
      doubt: numbering.doubt + layout.doubt,
      without: (stretch: Stretch) => withoutNumberedItems(rows, numbering, stretch),
    })),
  ];
}

const lengthOf = (row: string[]): number => (row.length > 1 ? row.length : (row[0]?.length ?? 0));

/** Sets of lines that may be strings or lists of no stated length: the first, the words, and those with the binary ones. */
function unannouncedLines(rows: Rows): Set<number>[] {
  const [first = []] = rows;
  const isHeader = first.length <= LONGEST_HEADER && first.every((token) => integerIn(token) >= 0);
  const alone = (isWanted: (token: string) => boolean): number[] =>
    rows.flatMap((row, at) => (row.length === 1 && isWanted(row[0] as string) ? at : []));
  const isWord = (token: string): boolean => Number.isNaN(integerIn(token));
  const isUnannounced = (at: number): boolean => !rows[at - 1]?.includes(String(lengthOf(rows[at] as string[])));
  const sets = [isHeader ? [] : [0], alone(isWord), alone((token) => isWord(token) || /^[01]{2,}$/.test(token))];
  return [...new Map(sets.filter((set) => set.some(isUnannounced)).map((set) => [set.join(), new Set(set)])).values()];
}

/** These lines are lent their lengths for the edit. */
function unannouncedItemsIn(rows: Rows, lines: Set<number>, mostItems: number): Items[] {
  const announced = rows.flatMap((row, at) => (lines.has(at) ? [[String(lengthOf(row)), ADDED_LINE], row] : [row]));
  return layoutsOf(announced)
    .flatMap((layout) => itemsIn(announced, layout, mostItems))
    .map((items) => ({
      ...items,
      without: (stretch) => Array.from(items.without(stretch), (fewer) => fewer.filter((row) => row[1] !== ADDED_LINE)),
    }));
}

/** Without a half of some items, then a quarter, and so on down to one. Doubtful items join in some rounds late. */
export function* withFewerItems(text: string): Generator<string> {
  const rows = rowsOf(text);
  const all = [
    ...layoutsOf(rows).flatMap((layout) => itemsIn(rows, layout, text.length)),
    ...unannouncedLines(rows).flatMap((lines) => unannouncedItemsIn(rows, lines, text.length)),
  ].sort((left, right) => left.doubt - right.doubt);
  const seen = new Set<string>();
  const partsOf = ({ doubt }: Items, round: number): number => 2 ** (round - 2 * doubt);
  for (let round = 1; all.some((items) => partsOf(items, round) < 2 * items.count); round++) {
    for (const items of all) {
      const parts = partsOf(items, round);
      const size = Math.ceil(items.count / parts);
      for (let end = items.count; end > 0 && parts > 1 && parts < 2 * items.count; end -= size) {
        for (const fewer of items.without({ start: Math.max(0, end - size), size })) {
          const edit = textOf(fewer);
          if (seen.size < seen.add(sha256(edit)).size) yield edit;
        }
      }
    }
  }
}
