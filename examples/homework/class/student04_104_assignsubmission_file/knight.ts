import { readFileSync } from 'node:fs';

const deltas = [
  [1, 2],
  [2, 1],
  [2, -1],
  [1, -2],
  [-1, -2],
  [-2, -1],
  [-2, 1],
  [-1, 2],
] as const;

// Breadth-first search from the first square.
function solve(from: string, to: string): number {
  const gx = to.charCodeAt(0) - 97;
  const gy = to.charCodeAt(1) - 49;
  const seen = new Set<number>();
  const todo = [{ file: from.charCodeAt(0) - 97, rank: from.charCodeAt(1) - 49, moves: 0 }];
  for (const { file, rank, moves } of todo) {
    if (file === gx && rank === gy) return moves;
    for (const [dx, dy] of deltas) {
      const nx = file + dx;
      const ny = rank + dy;
      if (nx < 0 || nx > 7 || ny < 0 || ny > 7) continue;
      if (seen.has(nx * 8 + ny)) continue;
      seen.add(nx * 8 + ny);
      todo.push({ file: nx, rank: ny, moves: moves + 1 });
    }
  }
  return -1;
}

// One query on each line.
const rows = readFileSync('/dev/stdin', 'utf8').trim().split('\n');
const out = rows.map((line) => {
  const [from = '', to = ''] = line.split(' ');
  return `To get from ${from} to ${to} takes ${solve(from, to)} knight moves.`;
});
console.log(out.join('\n'));
