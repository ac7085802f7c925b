import type { ChoiceSource } from './choices.ts';
import { addDistinct, drawPartition, drawPermutation, requireCount } from './draws.ts';
import { drawGraph, type Edge, type GraphOptions } from './graphs.ts';
import { drawBigint, drawFloat } from './numbers.ts';
import type { Whole } from './whole.ts';

/** The only randomness a generator may use. Earlier items and lower numbers count as simpler. */
export class Random {
  readonly #source: ChoiceSource;
  readonly #size: number;

  constructor(source: ChoiceSource, size: number = Number.POSITIVE_INFINITY) {
    this.#source = source;
    this.#size = size;
  }

  /** A whole number from `min` to `max`, both included. Where a bound is past 2 ** 53, it is really a bigint. */
  int(min: number, max: number): number;
  int(min: Whole, max: Whole): bigint;
  int(min: Whole, max: Whole): Whole {
    return this.#whole(min, max, Number.POSITIVE_INFINITY);
  }

  /** Like `int`, for how many of something there are: a stress test keeps it near `min` at first. */
  count(min: number, max: number): number;
  count(min: Whole, max: Whole): bigint;
  count(min: Whole, max: Whole): Whole {
    return this.#whole(min, max, this.#size);
  }

  /** A whole number of any size from `min` to `max`, both included. */
  bigint(min: Whole, max: Whole): bigint {
    return drawBigint(this.#source, min, max);
  }

  /** A number from `min` to `max`, both included, with at most this many decimals. */
  float(min: number, max: number, decimals = 6): number {
    return drawFloat(this.#source, min, max, decimals);
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.#source.choose(2, (below) => Number(below(2 ** 32) < probability * 2 ** 32)) === 1;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.int(0, items.length - 1)] as T;
  }

  /** `count` items from different places in `items`, in random order. */
  sample<T>(items: ArrayLike<T>, count: number): T[] {
    if (count > items.length) throw new RangeError(`cannot take ${count} different items from ${items.length}`);
    return Array.from(addDistinct(this.#source, items.length, count), (index) => items[index] as T);
  }

  shuffle<T>(items: ArrayLike<T>): T[] {
    return this.sample(items, items.length);
  }

  /** Each character is one of those in `alphabet`. */
  string(length: number, alphabet = 'abcdefghijklmnopqrstuvwxyz'): string {
    requireCount(length, 'characters');
    const characters = [...alphabet];
    if (characters.length === 0) throw new RangeError('the alphabet is empty');
    return Array.from({ length }, () => this.pick(characters)).join('');
  }

  /** The numbers from 1 to `length`, in random order. */
  permutation(length: number): number[] {
    return drawPermutation(this.#source, length);
  }

  /** `parts` whole numbers, each at least `min`, that add up to `total`. */
  partition(total: number, parts: number, min = 1): number[] {
    return drawPartition(this.#source, total, parts, min);
  }

  /** The edges of a tree on the vertices from 1 to `vertices`. */
  tree(vertices: number, options: GraphOptions = {}): Edge[] {
    return this.connectedGraph(vertices, Number(vertices) - 1, options);
  }

  /** The edges of a connected undirected graph, with no loop and no repeated edge. */
  connectedGraph(vertices: number, edges: number, options: GraphOptions = {}): Edge[] {
    return drawGraph(this.#source, { vertices, edges }, options);
  }

  /** The edges of a directed graph with no cycle and no repeated edge. With a `shape`, one vertex reaches all. */
  dag(vertices: number, edges: number, options: GraphOptions = {}): Edge[] {
    return drawGraph(this.#source, { vertices, edges, isDirected: true }, options);
  }

  #whole(min: Whole, max: Whole, size: number): Whole {
    // Past 2 ** 53 a number would never be odd, and would print with its last digits made up.
    if (!isSafe(min) || !isSafe(max)) return drawBigint(this.#source, min, max, size);
    if (min > max || max - min >= 2 ** 53) return Number(drawBigint(this.#source, min, max, size));
    const bound = max - min + 1;
    return min + this.#source.choose(bound, size < bound ? (below) => below(size + 1) : undefined);
  }
}

const isSafe = (bound: Whole): bound is number => Number.isSafeInteger(bound);
