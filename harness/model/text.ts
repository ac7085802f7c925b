/** At most `length` characters, with an ellipsis where some were cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The opening lines of a text of any size. */
export function excerpt(bytes: Buffer, lineCount = 10): string {
  const opening = bytes.subarray(0, 2000);
  const lines = opening.toString().replace(/\n$/, '').split('\n');
  const isWhole = opening.length === bytes.length && lines.length <= lineCount;
  const shown = lines.slice(0, lineCount).map((line) => clip(line, 200));
  return (isWhole ? shown : [...shown, `… (${bytes.length} bytes in all)`]).join('\n');
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const sortKey = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, '0')) + name;
const byKey = (left: string, right: string): number => Number(left > right) - Number(left < right);

/** Orders 2 before 10, the same way in every locale. */
export function byName(left: string, right: string): number {
  return byKey(sortKey(left), sortKey(right));
}

/** The same order, sooner where there are many. */
export function sortedByName<T extends { name: string }>(items: T[]): T[] {
  return items
    .map((item) => ({ item, key: sortKey(item.name) }))
    .sort((left, right) => byKey(left.key, right.key))
    .map(({ item }) => item);
}

export function listed(names: string[], most = 5): string {
  return (
    names.toSorted(byName).slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '')
  );
}

/** An argument for a command that the user may paste into a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
