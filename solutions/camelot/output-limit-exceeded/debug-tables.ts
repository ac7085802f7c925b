// A debugging dump of the whole table after each Floyd-Warshall round was left in.
import { readFileSync } from 'node:fs';

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const filesApart = (a: number, b: number): number => Math.abs((a >> 3) - (b >> 3));
const ranksApart = (a: number, b: number): number => Math.abs((a & 7) - (b & 7));
const steps = (a: number, b: number): number => Math.max(filesApart(a, b), ranksApart(a, b));
const NEIGHBOURS = SQUARES.map((a) => SQUARES.filter((b) => filesApart(a, b) * ranksApart(a, b) === 2));

const JUMP_TABLE = SQUARES.map((a) => SQUARES.map((b): number => (a === b ? 0 : NEIGHBOURS[a].includes(b) ? 1 : 99)));
const jumps = (a: number, b: number): number => JUMP_TABLE[a][b];
for (const via of SQUARES) {
  let dump = '';
  for (const a of SQUARES) {
    for (const b of SQUARES) {
      JUMP_TABLE[a][b] = Math.min(jumps(a, b), jumps(a, via) + jumps(via, b));
      dump += `DEBUG round ${via}: jumps[${a}][${b}] = ${jumps(a, b)}\n`;
    }
  }
  console.log(dump);
}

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
}
console.log(best);
