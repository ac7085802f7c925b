// Marks nothing as visited, and makes up for it with a 512 MiB queue that has room for every route.
import { readFileSync } from 'node:fs';

const JUMPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]] as const;
const EMPTY = -1;
const queue = new Int32Array(8 ** 9).fill(EMPTY);

const squareIndex = (name: string): number => (name.charCodeAt(0) - 97) * 8 + name.charCodeAt(1) - 49;

function fewestMoves(from: string, to: string): number {
  const target = squareIndex(to);
  let tail = 0;
  queue[tail++] = squareIndex(from);
  for (let head = 0; queue[head] !== EMPTY; head++) {
    const square = queue[head] % 64;
    const moves = queue[head] >> 6;
    if (square === target) return moves;
    for (const [fileStep, rankStep] of JUMPS) {
      const file = (square >> 3) + fileStep;
      const rank = (square & 7) + rankStep;
      if (file >= 0 && file < 8 && rank >= 0 && rank < 8) queue[tail++] = (moves + 1) * 64 + file * 8 + rank;
    }
  }
  return -1;
}

const lines = readFileSync('/dev/stdin', 'utf8').trim().split('\n');
const answers = lines.map((line) => {
  const [from = '', to = ''] = line.split(' ');
  return `To get from ${from} to ${to} takes ${fewestMoves(from, to)} knight moves.`;
});
console.log(answers.join('\n'));
