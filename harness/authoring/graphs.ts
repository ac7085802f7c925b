// A graph is recorded as its shape and its shuffle, a parent for each vertex of its tree, and both ends of each other edge.

import { type ChoiceSource, seededChoices } from './choices.ts';
import { addDistinct, type Below, requireCount } from './draws.ts';

/** Two vertices, counted from 1. */
export type Edge = [from: number, to: number];

/** The vertices, counted from 0, that may be the parent of `child`. The first shape allows every tree. */
const PARENTS = {
  random: (child) => [0, child - 1],
  path: (child) => [child - 1, child - 1],
  star: () => [0, 0],
  caterpillar: (child, vertices) => (child < vertices / 2 ? [child - 1, child - 1] : [0, (vertices - 1) >> 1]),
  binary: (child) => [(child - 1) >> 1, (child - 1) >> 1],
  deep: (child) => [Math.max(0, child - 4), child - 1],
} satisfies Record<string, (child: number, vertices: number) => [first: number, last: number]>;

export type TreeShape = keyof typeof PARENTS;

const SHAPES = Object.keys(PARENTS) as TreeShape[];

export interface GraphOptions {
  /** Of the tree that spans it. By default, any. */
  shape?: TreeShape;
  /** With `false`, every edge goes from a lower vertex to a higher, and the tree's edges come first, by child. */
  shuffled?: boolean;
}

function requireOptions(options: GraphOptions): void {
  const isKnown = (key: string): boolean => key === 'shape' || key === 'shuffled';
  if (typeof options !== 'object' || !Object.keys(options).every(isKnown))
    throw new TypeError(`the options are { shape, shuffled }, not ${JSON.stringify(options)}`);
  if (options.shape !== undefined && !SHAPES.includes(options.shape))
    throw new RangeError(`the shape must be one of ${SHAPES.join(', ')}, not "${options.shape}"`);
}

/** Zero for none. One choice for the whole shuffle keeps it out of the way of those that make the graph. */
function shuffleSeed(source: ChoiceSource, { shape, shuffled }: GraphOptions): number {
  if (shuffled === false) return 0;
  // Some bugs need the order: a path is deepest when vertex 1 is at its end.
  const isShuffled = shuffled || shape || source.choose(2, (below) => Math.min(1, below(4)));
  const seed = source.choose(2 ** 32);
  return isShuffled ? seed : 0;
}

function shuffledEdges(edges: Edge[], vertices: number, seed: number, isDirected: boolean): Edge[] {
  if (seed === 0) return edges;
  const shuffle = <T>(items: T[], source: ChoiceSource): T[] => {
    for (let at = 1; at < items.length; at++) {
      const other = source.choose(at + 1);
      [items[at], items[other]] = [items[other] as T, items[at] as T];
    }
    return items;
  };
  // A stream for each, so that a graph with one edge fewer is shuffled much as before.
  const streams = [0, 1, 2].map((each) => seededChoices(seed + each * 2 ** 32));
  const [forLabels, forTurns, forOrder] = streams as [ChoiceSource, ChoiceSource, ChoiceSource];
  const labels = shuffle(
    Array.from({ length: vertices }, (_, at) => at + 1),
    forLabels,
  );
  const renamed = edges.map(([from, to]): Edge => {
    const [one, other] = [labels[from - 1] as number, labels[to - 1] as number];
    return !isDirected && forTurns.choose(2) ? [other, one] : [one, other];
  });
  return shuffle(renamed, forOrder);
}

const pairsAmong = (vertices: number): number => (vertices * (vertices - 1)) / 2;

/** Pairs are numbered 1-2, 1-3, 2-3, 1-4 and so on, whatever the number of vertices. */
function pairAt(index: number): Edge {
  const higher = Math.floor((1 + Math.sqrt(1 + 8 * index)) / 2);
  return [index - pairsAmong(higher) + 1, higher + 1];
}

/** The parent itself is recorded, in every shape, so a shrinker can change the shape to `random` and keep the tree. */
function treePairs(source: ChoiceSource, vertices: number, shape: TreeShape): number[] {
  return Array.from({ length: vertices - 1 }, (_, at) => {
    const [first, last] = PARENTS[shape](at + 1, vertices);
    const chosen = source.choose(at + 1, (below) => first + below(last - first + 1));
    return pairsAmong(at + 1) + (chosen < first ? last : first + ((chosen - first) % (last - first + 1)));
  });
}

/** Records a pair as its two ends, so that a shrinker can renumber a vertex by changing equal choices alike. */
function byEnds(source: ChoiceSource, vertices: number): ChoiceSource {
  return {
    choose(bound, draw) {
      let drawn: Edge | undefined;
      const endAt =
        (side: 0 | 1) =>
        (below: Below): number => {
          drawn ??= pairAt(draw?.(below) ?? below(bound));
          return drawn[side] - 1;
        };
      const [one, other] = [source.choose(vertices, endAt(0)), source.choose(vertices, endAt(1))];
      return one === other ? 0 : pairsAmong(Math.max(one, other)) + Math.min(one, other);
    },
  };
}

/** It has no loop and no repeated edge. Only a directed one with no shape may fall into parts. */
export function drawGraph(
  source: ChoiceSource,
  { vertices, edges, isDirected = false }: { vertices: number; edges: number; isDirected?: boolean },
  options: GraphOptions,
): Edge[] {
  requireOptions(options);
  requireCount(vertices, 'vertices', 1);
  const isSpanned = !isDirected || options.shape !== undefined;
  requireCount(edges, `edges among ${vertices} vertices`, isSpanned ? vertices - 1 : 0, pairsAmong(vertices));
  const shape = isSpanned && (options.shape ?? SHAPES[source.choose(SHAPES.length)]);
  const seed = shuffleSeed(source, options);
  const tree = shape ? treePairs(source, vertices, shape) : [];
  const pairs =
    edges > tree.length
      ? addDistinct(byEnds(source, vertices), pairsAmong(vertices), edges - tree.length, new Set(tree))
      : tree;
  return shuffledEdges(Array.from(pairs, pairAt), vertices, seed, isDirected);
}
