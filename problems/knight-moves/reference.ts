import { readFileSync } from 'node:fs';

const JUMPS = [
  [1, 2],
  [2, 1],
  [2, -1],
  [1, -2],
  [-1, -2],
  [-2, -1],
  [-2, 1],
  [-1, 2],
] as const;

function movesFrom(start: string): Map<string, number> {
  const moves = new Map([[start, 0]]);
  // A Map's iterator also visits entries added on the way, so the map is its own queue.
  for (const [square, count] of moves) {
    for (const [fileStep, rankStep] of JUMPS) {
      const next = String.fromCharCode(square.charCodeAt(0) + fileStep, square.charCodeAt(1) + rankStep);
      if (/^[a-h][1-8]$/.test(next) && !moves.has(next)) moves.set(next, count + 1);
    }
  }
  return moves;
}

const movesByStart = new Map<string, Map<string, number>>();

export function solve(input: string): string {
  let output = '';
  for (const line of input.trimEnd().split('\n')) {
    const [from, to] = line.split(' ') as [string, string];
    const moves = movesByStart.get(from) ?? movesFrom(from);
    movesByStart.set(from, moves);
    output += `To get from ${from} to ${to} takes ${moves.get(to)} knight moves.\n`;
  }
  return output;
}

if (require.main === module) process.stdout.write(solve(readFileSync(0, 'utf8')));
