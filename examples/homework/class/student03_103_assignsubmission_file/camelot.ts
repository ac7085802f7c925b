// The loop over gathering squares is never closed.
import { readFileSync } from 'node:fs';

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const filesApart = (a: number, b: number): number => Math.abs((a >> 3) - (b >> 3));
const ranksApart = (a: number, b: number): number => Math.abs((a & 7) - (b & 7));
const steps = (a: number, b: number): number => Math.max(filesApart(a, b), ranksApart(a, b));
const NEIGHBOURS = SQUARES.map((a) => SQUARES.filter((b) => filesApart(a, b) * ranksApart(a, b) === 2));

function jumpsFrom(start: number): number[] {
  const distance = SQUARES.map((square): number => (square === start ? 0 : -1));
  const queue = [start];
  for (const square of queue) {
    for (const next of NEIGHBOURS[square]) {
      if (distance[next] >= 0) continue;
      distance[next] = distance[square] + 1;
      queue.push(next);
    }
  }
  return distance;
}

const JUMP_TABLE = SQUARES.map(jumpsFrom);
const jumps = (a: number, b: number): number => JUMP_TABLE[a][b];

const names = readFileSync(0, 'utf8').match(/[A-H][1-8]/g) ?? [];
const [king, ...knights] = names.map((name) => (name.charCodeAt(0) - 65) * 8 + Number(name[1]) - 1);

let best = Infinity;
for (const gathering of SQUARES) {
  const total = knights.reduce((sum, knight) => sum + jumps(knight, gathering), 0);
  best = Math.min(best, total + steps(king, gathering));
  for (const carrier of knights) {
    for (const pickUp of SQUARES) {
      const detour = jumps(carrier, pickUp) + jumps(pickUp, gathering) - jumps(carrier, gathering);
      best = Math.min(best, total + steps(king, pickUp) + detour);
    }
  }
console.log(best);
