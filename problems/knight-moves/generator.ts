import { defineGenerator, type Random } from 'tiltyard/authoring';

const MAX_LINES = 5000;
const FILES = 'abcdefgh';
const RANKS = '12345678';
const SQUARES = [...FILES].flatMap((file) => [...RANKS].map((rank) => file + rank));
const CORNERS = ['a1', 'a8', 'h1', 'h8'];

const asInput = (queries: string[]): string => queries.map((query) => `${query}\n`).join('');

function pairsWhere(keep: (from: string, to: string) => boolean): string {
  return asInput(SQUARES.flatMap((from) => SQUARES.filter((to) => keep(from, to)).map((to) => `${from} ${to}`)));
}

/** Files apart times ranks apart: 1 only for diagonal neighbours, 2 only for a knight's jump. */
function areaBetween(from: string, to: string): number {
  return Math.abs((from.charCodeAt(0) - to.charCodeAt(0)) * (from.charCodeAt(1) - to.charCodeAt(1)));
}

const touchesCorner = (from: string, to: string): boolean => CORNERS.includes(from) || CORNERS.includes(to);

function randomQueries(random: Random, count: number): string {
  const square = (): string => random.pick(FILES) + random.pick(RANKS);
  return asInput(Array.from({ length: count }, () => `${square()} ${square()}`));
}

export default defineGenerator({
  cases: {
    'sample/01': asInput(['e2 e4', 'a1 b2', 'b2 c3', 'a1 h8', 'a1 h7', 'h8 a1', 'b1 c3', 'f6 f6']),
    'basics/01-single-line': 'd4 d5\n',
    'basics/02-same-square': pairsWhere((from, to) => from === to),
    'basics/03-one-jump': pairsWhere((from, to) => areaBetween(from, to) === 2),
    'basics/04-random': (random) => randomQueries(random, 100),
    'corners/01-diagonal-neighbour': pairsWhere((from, to) => touchesCorner(from, to) && areaBetween(from, to) === 1),
    'corners/02-other-corners': pairsWhere((from, to) => CORNERS.includes(from) && CORNERS.includes(to)),
    'corners/03-every-square': pairsWhere(touchesCorner),
    'large/01-all-pairs': pairsWhere(() => true),
    'large/02-most-lines': (random) => randomQueries(random, MAX_LINES),
  },
  random: (random) => randomQueries(random, random.count(1, MAX_LINES)),
});
