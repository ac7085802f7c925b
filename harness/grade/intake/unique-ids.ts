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
