import type { Row } from '../page-data.ts';

/** A number is a case's column. */
export type SortKey = 'name' | 'score' | 'outcome' | 'cpuMs' | 'memoryKiB' | number;

export interface Selection {
  search: string;
  /** The rows that a part of the overview stands for. */
  only?: Set<number>;
  sortKey: SortKey;
  isDescending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Lets "zoe" find "Zoë". */
function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function matches({ name, id, verdict, outcome, late, hasCounterexample }: Row, words: string[]): boolean {
  const tags = [late && 'late', hasCounterexample && 'counterexample'];
  const text = folded([name, id, verdict, outcome, ...tags].filter(Boolean).join(' '));
  return words.every((word) => text.includes(word));
}

function sortValue(row: Row, key: SortKey): string | number | null {
  if (typeof key !== 'number') return row[key];
  const verdict = row.cells[key] ?? null;
  // Whoever sorts by a case is looking for those who failed it.
  return verdict && `${Number(verdict === 'AC')}${verdict}`;
}

/** Rows with no value come last in either direction, and ties are in order of name. */
export function selectRows(rows: Row[], { search, only, sortKey, isDescending }: Selection): Row[] {
  const words = folded(search).split(/\s+/);
  const compare = (leftRow: Row, rightRow: Row): number => {
    const [left, right] = [sortValue(leftRow, sortKey), sortValue(rightRow, sortKey)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    const order = typeof left === 'number' ? left - Number(right) : collator.compare(left, String(right));
    return isDescending ? -order : order;
  };
  return rows
    .filter((row) => (!only || only.has(row.index)) && matches(row, words))
    .sort((left, right) => compare(left, right) || collator.compare(left.name, right.name));
}
