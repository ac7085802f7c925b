import { defineGenerator, type MakeInput, type Random } from 'tiltyard/authoring';
import { type Board, defeats, SHORTCUTS, type Shortcut, SQUARES } from './shortcuts.ts';

const MAX_KNIGHTS = 63;
const MAX_ATTEMPTS = 100_000;
/** Riding first matters with three knights, which is also the most the brute force can confirm. */
const SEARCHED_KNIGHT_COUNTS = [3, 4, 5];

function randomBoard(random: Random, knightCount: number): Board {
  const [king, ...knights] = random.sample(SQUARES, 1 + knightCount) as [number, ...number[]];
  return { king, knights };
}

function asInput({ king, knights }: Board): string {
  return `${[king, ...knights].map((square) => `${'ABCDEFGH'[square >> 3]}${(square & 7) + 1}`).join('')}\n`;
}

function anyBoard(knightCount: number): MakeInput {
  return (random) => asInput(randomBoard(random, knightCount));
}

function boardThatDefeats(shortcut: Shortcut, knightCount: number): MakeInput {
  return (random) => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const board = randomBoard(random, knightCount);
      if (defeats(board, shortcut)) return asInput(board);
    }
    throw new Error(`none of ${MAX_ATTEMPTS} boards with ${knightCount} knights defeats the shortcut`);
  };
}

const searchedCases = Object.entries(SHORTCUTS).flatMap(([name, shortcut]) =>
  SEARCHED_KNIGHT_COUNTS.map((count) => [`shortcuts/${name}-${count}`, boardThatDefeats(shortcut, count)] as const),
);

export default defineGenerator({
  cases: {
    'sample/01': 'D4A3A8H1H8\n',
    'few-knights/01-none': 'A1\n',
    'few-knights/02-none-centre': 'E5\n',
    'few-knights/03-diagonal-step': 'A1B2\n',
    'few-knights/04-opposite-corners': 'A8H1\n',
    'few-knights/05-one': anyBoard(1),
    'few-knights/06-two': anyBoard(2),
    'few-knights/07-gather-on-a1': 'A1G2\n',
    'few-knights/08-gather-on-a8': 'A8A4\n',
    'few-knights/09-gather-on-h1': 'H2H1\n',
    'few-knights/10-gather-on-h8': 'G8H8\n',
    'few-knights/11-beside-a1': 'G7A1B2\n',
    'few-knights/12-beside-a8': 'B6A8B7\n',
    'few-knights/13-beside-h1': 'H1G3G2\n',
    'few-knights/14-beside-h8': 'H8G6G7\n',
    'few-knights/15-six-jumps-apart': 'H8F7A1\n',
    'random/01': anyBoard(3),
    'random/02': anyBoard(5),
    'random/03': anyBoard(8),
    'random/04': anyBoard(12),
    'random/05': anyBoard(16),
    'crowded/01-poj-board': 'A1A2A3H2H5H6H7H8C1C2C5C6C7E2E3E4E5E6E7E8\n',
    'crowded/02-half-full': anyBoard(31),
    'crowded/03-full-in-order': asInput({ king: 0, knights: SQUARES.slice(1) }),
    'crowded/04-full-shuffled': anyBoard(MAX_KNIGHTS),
    'shortcuts/01-long-walk': 'A1A7A8D4\n',
    'shortcuts/02-walk-then-ride': 'A1A2A3A4\n',
    'shortcuts/03-three-step-walk': 'A1H2G4G6\n',
    'shortcuts/04-detour': 'B8G8E4B1\n',
    'shortcuts/05-pick-up-on-a1': 'A2A1A7F2\n',
    'shortcuts/06-pick-up-on-a8': 'B8D1A8B6\n',
    'shortcuts/07-pick-up-on-h1': 'H1F2E2A5\n',
    'shortcuts/08-pick-up-on-h8': 'H8B2G2B5\n',
    ...Object.fromEntries(searchedCases),
  },
  random: (random) => asInput(randomBoard(random, random.count(0, MAX_KNIGHTS))),
});
