export interface Edge {
  to: number;
  cost: number;
}

/** Dijkstra's algorithm. Costs are small whole numbers, so one bucket per distance replaces the heap. */
export function shortestPaths(start: number, edgesFrom: (node: number) => Edge[]): (node: number) => number {
  const settled = new Map<number, number>();
  const buckets: number[][] = [[start]];
  for (let distance = 0; distance < buckets.length; distance++) {
    for (const node of buckets[distance] ?? []) {
      if (settled.has(node)) continue;
      settled.set(node, distance);
      for (const { to, cost } of edgesFrom(node)) {
        const bucket = buckets[distance + cost] ?? [];
        bucket.push(to);
        buckets[distance + cost] = bucket;
      }
    }
  }
  return (node) => settled.get(node) ?? Number.POSITIVE_INFINITY;
}
