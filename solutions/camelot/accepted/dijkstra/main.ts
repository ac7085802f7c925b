import { readFileSync } from 'node:fs';
import { kingSteps, knightJumps, parseSquares, SQUARES } from './board.ts';
import { type Edge, shortestPaths } from './shortest-paths.ts';

/** Added to a square to give the node for a knight that stands there with the king on its back. */
const CARRYING = 64;

const [king = 0, ...knights] = parseSquares(readFileSync(0, 'utf8'));

function edgesFrom(node: number): Edge[] {
  if (node >= CARRYING) return knightJumps(node - CARRYING).map((to) => ({ to: to + CARRYING, cost: 1 }));
  const pickUp = { to: node + CARRYING, cost: kingSteps(king, node) };
  return [pickUp, ...knightJumps(node).map((to) => ({ to, cost: 1 }))];
}

const distances = knights.map((knight) => shortestPaths(knight, edgesFrom));
const costs = SQUARES.map((gathering) => {
  const knightMoves = distances.reduce((sum, distanceTo) => sum + distanceTo(gathering), 0);
  const rides = distances.map((distanceTo) => distanceTo(gathering + CARRYING) - distanceTo(gathering));
  return knightMoves + Math.min(kingSteps(king, gathering), ...rides);
});
console.log(Math.min(...costs));
