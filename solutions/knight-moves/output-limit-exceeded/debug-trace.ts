// A debugging trace of every relaxation was left in, and it goes to standard output.
import { readFileSync } from 'node:fs';

const SQUARES = [...'abcdefgh'].flatMap((file) => [...'12345678'].map((rank) => file + rank));
const isJump = (a: string, b: string): boolean =>
  Math.abs((a.charCodeAt(0) - b.charCodeAt(0)) * (a.charCodeAt(1) - b.charCodeAt(1))) === 2;
const EDGES = SQUARES.flatMap((from) => SQUARES.filter((to) => isJump(from, to)).map((to) => [from, to] as const));

function bellmanFord(start: string): Record<string, number> {
  const distance = Object.fromEntries(SQUARES.map((square) => [square, square === start ? 0 : Infinity]));
  let trace = '';
  for (let round = 1; round <= 6; round++) {
    for (const [from, to] of EDGES) {
      distance[to] = Math.min(distance[to], distance[from] + 1);
      trace += `DEBUG start=${start} round=${round} relaxing ${from} -> ${to}, distance is now ${distance[to]}\n`;
    }
  }
  console.log(trace);
  return distance;
}

const distances = Object.fromEntries(SQUARES.map((start) => [start, bellmanFord(start)]));
const fewestMoves = (from: string, to: string): number => distances[from][to];

const lines = readFileSync('/dev/stdin', 'utf8').trim().split('\n');
const answers = lines.map((line) => {
  const [from = '', to = ''] = line.split(' ');
  return `To get from ${from} to ${to} takes ${fewestMoves(from, to)} knight moves.`;
});
console.log(answers.join('\n'));
