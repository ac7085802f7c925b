import { type Board, caseKey, type Row } from '../page-data.ts';

const FIELDS = { name: 'name', score: 'score', verdict: 'outcome', time: 'cpuMs', memory: 'memoryKiB' } as const;
const LARGEST_FIRST = ['score', 'time', 'memory'];

export interface Order {
  /** A field's name, or a case's key. */
  key: string;
  isDescending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Reads an order as the address has it, such as `-score`. One that this board lacks is by name. */
export function orderFrom(text: string, { cases }: Board): Order {
  const key = text.replace(/^-/, '');
  const isKnown = Object.hasOwn(FIELDS, key) || cases.some((name) => caseKey(name) === key);
  return isKnown ? { key, isDescending: key !== text } : { key: 'name', isDescending: false };
}

/** The order after a click on a heading, as the address has it. */
export function orderAfterClick(key: string, now: Order): string {
  const isDescending = key === now.key ? !now.isDescending : LARGEST_FIRST.includes(key);
  return isDescending ? `-${key}` : key;
}

/** Rows with no value come last in either direction, and ties are in order of name. */
export function sorted(rows: Row[], { key, isDescending }: Order, { cases }: Board): Row[] {
  const column = cases.map(caseKey).indexOf(key);
  const sortValue = (row: Row): string | number | null => {
    if (column < 0) return row[FIELDS[key as keyof typeof FIELDS]];
    const verdict = row.cells[column] ?? null;
    // Whoever sorts by a case is looking for those who failed it.
    return verdict && `${Number(verdict === 'AC')}${verdict}`;
  };
  const compare = (leftRow: Row, rightRow: Row): number => {
    const [left, right] = [sortValue(leftRow), sortValue(rightRow)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    const order = typeof left === 'number' ? left - Number(right) : collator.compare(left, String(right));
    return isDescending ? -order : order;
  };
  return rows.toSorted((left, right) => compare(left, right) || collator.compare(left.name, right.name));
}
