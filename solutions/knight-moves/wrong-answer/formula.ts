// The formula is for an endless board: it ignores corners, so a1 to b2 gives 2 instead of 4.
import { readFileSync } from 'node:fs';

function fewestMoves(from: string, to: string): number {
  const filesApart = Math.abs(from.charCodeAt(0) - to.charCodeAt(0));
  const ranksApart = Math.abs(from.charCodeAt(1) - to.charCodeAt(1));
  const long = Math.max(filesApart, ranksApart);
  const short = Math.min(filesApart, ranksApart);
  if (long === 1 && short === 0) return 3;
  if (long === 2 && short === 2) return 4;
  const atLeast = Math.ceil(Math.max(long / 2, (long + short) / 3));
  // Every move changes the colour of the knight's square, which fixes the parity.
  return atLeast + ((atLeast + long + short) % 2);
}

const lines = readFileSync('/dev/stdin', 'utf8').trim().split('\n');
const answers = lines.map((line) => {
  const [from = '', to = ''] = line.split(' ');
  return `To get from ${from} to ${to} takes ${fewestMoves(from, to)} knight moves.`;
});
console.log(answers.join('\n'));
