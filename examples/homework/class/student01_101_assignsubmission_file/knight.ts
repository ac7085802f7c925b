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

function fewestMoves(from: string, to: string): number {
  const targetFile = to.charCodeAt(0) - 97;
  const targetRank = to.charCodeAt(1) - 49;
  const visited = new Set<number>();
  const queue = [{ file: from.charCodeAt(0) - 97, rank: from.charCodeAt(1) - 49, moves: 0 }];
  for (const { file, rank, moves } of queue) {
    if (file === targetFile && rank === targetRank) return moves;
    for (const [fileStep, rankStep] of JUMPS) {
      const nextFile = file + fileStep;
      const nextRank = rank + rankStep;
      if (nextFile < 0 || nextFile > 7 || nextRank < 0 || nextRank > 7) continue;
      if (visited.has(nextFile * 8 + nextRank)) continue;
      visited.add(nextFile * 8 + nextRank);
      queue.push({ file: nextFile, rank: nextRank, moves: moves + 1 });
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
