import { readFileSync } from 'node:fs';

// Plays the game out: a breadth-first search over the positions of all the pieces at once.

const MAX_KNIGHTS = 3;
/** Stands in for the king's square once it rides: from then on it arrives with its knight, at no cost. */
const RIDING = 64;

function destinations(squaredLengths: number[]): number[][] {
  const cells = Array.from({ length: 64 }, (_, cell) => cell);
  const squaredLength = (a: number, b: number): number =>
    ((a % 8) - (b % 8)) ** 2 + (Math.floor(a / 8) - Math.floor(b / 8)) ** 2;
  return cells.map((from) => cells.filter((to) => squaredLengths.includes(squaredLength(from, to))));
}

const KING_DESTINATIONS = destinations([1, 2]);
const KNIGHT_DESTINATIONS = destinations([5]);

/** Packs a position into six bits per knight, under the king. Knights are alike, so they go in sorted. */
function pack(king: number, knights: number[]): number {
  let position = knights.includes(king) ? RIDING : king;
  let unpacked = (1 << knights.length) - 1;
  // Selecting by hand is several times faster than sorting a copy, and this runs for every move tried.
  while (unpacked !== 0) {
    let lowest = -1;
    for (let index = 0; index < knights.length; index++) {
      if ((unpacked >> index) & 1 && (lowest < 0 || (knights[index] as number) < (knights[lowest] as number))) {
        lowest = index;
      }
    }
    unpacked ^= 1 << lowest;
    position = (position << 6) | (knights[lowest] as number);
  }
  return position;
}

export function solve(input: string): string {
  const knights: number[] = [];
  for (let at = 0; at + 1 < input.length; at += 2) {
    knights.push(input.charCodeAt(at) - 65 + 8 * (input.charCodeAt(at + 1) - 49));
  }
  const kingStart = knights.shift() as number;
  if (knights.length > MAX_KNIGHTS) throw new RangeError(`the brute force takes at most ${MAX_KNIGHTS} knights`);

  const seen = new Uint8Array((RIDING + 1) * 64 ** knights.length);
  let next: number[] = [];
  const reach = (king: number): void => {
    const position = pack(king, knights);
    if (!seen[position]) next.push(position);
    seen[position] = 1;
  };

  reach(kingStart);
  for (let moves = 0; next.length > 0; moves++) {
    const current = next;
    next = [];
    for (const position of current) {
      const king = position >> (6 * knights.length);
      for (let index = 0; index < knights.length; index++) knights[index] = (position >> (6 * index)) & 63;
      const kingsCell = king === RIDING ? knights[0] : king;
      if (knights.every((knight) => knight === kingsCell)) return `${moves}\n`;

      for (const cell of KING_DESTINATIONS[king] ?? []) reach(cell);
      for (let index = 0; index < knights.length; index++) {
        const from = knights[index] as number;
        for (const cell of KNIGHT_DESTINATIONS[from] ?? []) {
          knights[index] = cell;
          reach(king);
        }
        knights[index] = from;
      }
    }
  }
  throw new Error('the pieces cannot gather');
}

if (require.main === module) process.stdout.write(solve(readFileSync(0, 'utf8')));
