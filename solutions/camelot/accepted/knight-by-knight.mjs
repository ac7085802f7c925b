import { text } from 'node:stream/consumers';

const squares = [...'ABCDEFGH'].flatMap((file) => [...'12345678'].map((rank) => file + rank));
const apart = (a, b, axis) => Math.abs(a.charCodeAt(axis) - b.charCodeAt(axis));
const steps = (a, b) => Math.max(apart(a, b, 0), apart(a, b, 1));
const neighbours = new Map(squares.map((a) => [a, squares.filter((b) => apart(a, b, 0) * apart(a, b, 1) === 2)]));

function jumpsFrom(start) {
  const jumps = new Map([[start, 0]]);
  for (const [square, count] of jumps) {
    for (const next of neighbours.get(square)) if (!jumps.has(next)) jumps.set(next, count + 1);
  }
  return squares.map((square) => jumps.get(square));
}

const [king, ...knights] = (await text(process.stdin)).match(/[A-H][1-8]/g);
const jumps = squares.map(jumpsFrom);
const walks = squares.map((square) => steps(king, square));
const knightJumps = knights.map((knight) => jumps[squares.indexOf(knight)]);

// Adds one knight at a time, keeping the cost so far both without the king and with it delivered.
const costs = jumps.map((toGathering, gathering) => {
  let withoutKing = 0;
  let withKing = walks[gathering];
  for (const fromKnight of knightJumps) {
    const carrying = Math.min(...walks.map((walk, pickUp) => walk + fromKnight[pickUp] + toGathering[pickUp]));
    withKing = Math.min(withKing + fromKnight[gathering], withoutKing + carrying);
    withoutKing += fromKnight[gathering];
  }
  return withKing;
});
console.log(Math.min(...costs));
