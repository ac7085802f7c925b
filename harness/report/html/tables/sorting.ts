import type { Row } from '../page-data.ts';
import type { Table } from './table.ts';

export interface Order {
  /** One of a table's sort keys. */
  key: string;
  isDescending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Reads an order as the address has it, such as `-score`. One that this table lacks is by name. */
export function orderFrom(text: string, { sortKeys }: Table): Order {
  const key = text.replace(/^-/, '');
  return sortKeys.has(key) ? { key, isDescending: key !== text } : { key: 'name', isDescending: false };
}

/** The order after a click on a heading, as the address has it. */
export function orderAfterClick(key: string, now: Order, { sortKeys }: Table): string {
  const isDescending = key === now.key ? !now.isDescending : sortKeys.get(key)?.isLargestFirst;
  return isDescending ? `-${key}` : key;
}

/** Rows with no value come last in either direction, and ties are in order of name. */
export function sorted(rows: Row[], { key, isDescending }: Order, { sortKeys }: Table): Row[] {
  const sortValue = (row: Row): string | number | null => sortKeys.get(key)?.sortValue(row) ?? null;
  const compare = (leftRow: Row, rightRow: Row): number => {
    const [left, right] = [sortValue(leftRow), sortValue(rightRow)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    const order = typeof left === 'number' ? left - Number(right) : collator.compare(left, String(right));
    return isDescending ? -order : order;
  };
  return rows.toSorted((left, right) => compare(left, right) || collator.compare(left.name, right.name));
}
