/** Map.groupBy, which Node 20 lacks. */
export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function firstOfEach<T>(values: Iterable<T>, keyOf: (value: T) => unknown): T[] {
  return [...groupBy(values, keyOf).values()].map(([first]) => first);
}

/** Hands out each id once; a repeat becomes `id (2)`. */
export function uniqueIds(alreadyTaken: string[] = []): (wanted: string) => string {
  const taken = new Set(alreadyTaken);
  const copies = new Map<string, number>();
  return (wanted) => {
    let id = wanted;
    while (taken.has(id)) {
      copies.set(wanted, (copies.get(wanted) ?? 1) + 1);
      id = `${wanted} (${copies.get(wanted)})`;
    }
    taken.add(id);
    return id;
  };
}

/** Makes each value once. A failure is not remembered. */
export function memo<K, V>(known: Map<K, Promise<V>>, key: K, make: () => Promise<V>): Promise<V> {
  const value = known.get(key) ?? make();
  if (!known.has(key)) value.catch(() => known.delete(key));
  known.set(key, value);
  return value;
}

/** One at a time, and in order. */
export async function filterAsync<T>(values: T[], isKept: (value: T) => boolean | Promise<boolean>): Promise<T[]> {
  const kept: T[] = [];
  for (const value of values) if (await isKept(value)) kept.push(value);
  return kept;
}
