import { readFileSync } from 'node:fs';

/** Tries every sequence of exactly `moves` moves. Nothing is remembered, so nothing can be remembered wrongly. */
function canArrive(x: number, y: number, targetX: number, targetY: number, moves: number): boolean {
  if (moves === 0) return x === targetX && y === targetY;
  for (let nextX = Math.max(1, x - 2); nextX <= Math.min(8, x + 2); nextX++) {
    for (let nextY = Math.max(1, y - 2); nextY <= Math.min(8, y + 2); nextY++) {
      const isKnightMove = (nextX - x) ** 2 + (nextY - y) ** 2 === 5;
      if (isKnightMove && canArrive(nextX, nextY, targetX, targetY, moves - 1)) return true;
    }
  }
  return false;
}

const column = (letter: string): number => ' abcdefgh'.indexOf(letter);

export function solve(input: string): string {
  return input.replace(/([a-h])([1-8]) ([a-h])([1-8])/g, (_, x: string, y: string, toX: string, toY: string) => {
    let moves = 0;
    while (!canArrive(column(x), Number(y), column(toX), Number(toY), moves)) moves++;
    return `To get from ${x}${y} to ${toX}${toY} takes ${moves} knight moves.`;
  });
}

if (require.main === module) process.stdout.write(solve(readFileSync(0, 'utf8')));
