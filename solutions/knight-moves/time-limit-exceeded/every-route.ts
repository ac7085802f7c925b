// Follows every route of up to eight moves for each line, without remembering any square.
import { readFileSync } from 'node:fs';

const JUMPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]] as const;
const MAX_MOVES = 8;

function fewestMoves(from: string, to: string): number {
  const targetFile = to.charCodeAt(0) - 97;
  const targetRank = to.charCodeAt(1) - 49;
  const explore = (file: number, rank: number, moves: number): number => {
    if (file < 0 || file > 7 || rank < 0 || rank > 7 || moves > MAX_MOVES) return Infinity;
    if (file === targetFile && rank === targetRank) return moves;
    let fewest = Infinity;
    for (const [fileStep, rankStep] of JUMPS) {
      fewest = Math.min(fewest, explore(file + fileStep, rank + rankStep, moves + 1));
    }
    return fewest;
  };
  return explore(from.charCodeAt(0) - 97, from.charCodeAt(1) - 49, 0);
}

const lines = readFileSync('/dev/stdin', 'utf8').trim().split('\n');
const answers = lines.map((line) => {
  const [from = '', to = ''] = line.split(' ');
  return `To get from ${from} to ${to} takes ${fewestMoves(from, to)} knight moves.`;
});
console.log(answers.join('\n'));
