import { createInterface } from 'node:readline';

const isCorner = (square: string): boolean => /^[ah][18]$/.test(square);

function fewestMoves(from: string, to: string): number {
  const filesApart = Math.abs(from.charCodeAt(0) - to.charCodeAt(0));
  const ranksApart = Math.abs(from.charCodeAt(1) - to.charCodeAt(1));
  const long = Math.max(filesApart, ranksApart);
  const short = Math.min(filesApart, ranksApart);
  // The two-move routes between a corner and its diagonal neighbour leave the board.
  if (long === 1 && short === 1 && (isCorner(from) || isCorner(to))) return 4;
  if (long === 1 && short === 0) return 3;
  if (long === 2 && short === 2) return 4;
  const atLeast = Math.ceil(Math.max(long / 2, (long + short) / 3));
  // Every move changes the colour of the knight's square, which fixes the parity.
  return atLeast + ((atLeast + long + short) % 2);
}

const answers: string[] = [];
for await (const line of createInterface({ input: process.stdin })) {
  const [from = '', to = ''] = line.split(' ');
  answers.push(`To get from ${from} to ${to} takes ${fewestMoves(from, to)} knight moves.`);
}
console.log(answers.join('\n'));
