// Runs a new search for every knight's distance, and tries them in every order, though only the first carries the king.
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

function* ordersOf(knights: number[]): Generator<number[]> {
  if (knights.length === 0) yield [];
  for (const first of knights) {
    for (const rest of ordersOf(knights.filter((knight) => knight !== first))) yield [first, ...rest];
  }
}

const names = readFileSync(0, 'utf8').match(/[A-H][1-8]/g) ?? [];
const [king, ...knights] = names.map((name) => (name.charCodeAt(0) - 65) * 8 + Number(name[1]) - 1);

let best = Infinity;
for (const gathering of SQUARES) {
  const toGathering = jumpsFrom(gathering);
  for (const order of ordersOf(knights)) {
    const total = order.reduce((sum, knight) => sum + jumpsFrom(knight)[gathering], 0);
    best = Math.min(best, total + steps(king, gathering));
    if (order.length === 0) continue;
    const fromCarrier = jumpsFrom(order[0]);
    for (const pickUp of SQUARES) {
      const detour = fromCarrier[pickUp] + toGathering[pickUp] - fromCarrier[gathering];
      best = Math.min(best, total + steps(king, pickUp) + detour);
    }
  }
}
console.log(best);
