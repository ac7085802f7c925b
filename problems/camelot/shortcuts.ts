// Plausible but wrong ways to narrow the search, so that the generator can look for boards where they lose.

/** Squares are numbered A1 = 0, A2 = 1, ..., H8 = 63. */
export interface Board {
  king: number;
  knights: number[];
}

/** The choices a solver looks at. One that is left out is not narrowed, and the king may always walk. */
export interface Choices {
  gatherings?: number[];
  carriers?: number[];
  pickUps?: (carrier: number) => number[];
}

export type Shortcut = (board: Board) => Choices;

export const SQUARES = Array.from({ length: 64 }, (_, square) => square);

const filesApart = (from: number, to: number): number => Math.abs((from >> 3) - (to >> 3));
const ranksApart = (from: number, to: number): number => Math.abs((from & 7) - (to & 7));
const steps = (from: number, to: number): number => Math.max(filesApart(from, to), ranksApart(from, to));

const JUMP_TABLE = Uint8Array.from(
  SQUARES.flatMap((start) => {
    const reached = new Map([[start, 0]]);
    for (const [from, count] of reached) {
      for (const to of SQUARES) {
        if (filesApart(from, to) * ranksApart(from, to) === 2 && !reached.has(to)) reached.set(to, count + 1);
      }
    }
    return SQUARES.map((square) => reached.get(square) as number);
  }),
);
const jumps = (from: number, to: number): number => JUMP_TABLE[from * 64 + to] as number;
const totalJumps = (knights: number[], to: number): number => knights.reduce((sum, from) => sum + jumps(from, to), 0);

/** Keeps every tie, so a board that defeats a greedy choice does so however a solution breaks ties. */
function cheapest(squares: number[], cost: (square: number) => number): number[] {
  const lowest = Math.min(...squares.map(cost));
  return squares.filter((square) => cost(square) === lowest);
}

export const SHORTCUTS = {
  'two-step-king': ({ king }) => ({ pickUps: () => SQUARES.filter((square) => steps(king, square) <= 2) }),
  'own-square-pick-up': ({ king }) => ({ pickUps: () => [king] }),
  'no-riding': () => ({ carriers: [] }),
  'greedy-carrier': ({ king, knights }) => ({ carriers: cheapest(knights, (knight) => jumps(knight, king)) }),
  'greedy-pick-up': ({ king }) => ({
    pickUps: (carrier) => cheapest(SQUARES, (square) => steps(king, square) + jumps(carrier, square)),
  }),
  'greedy-gathering': ({ knights }) => ({ gatherings: cheapest(SQUARES, (square) => totalJumps(knights, square)) }),
} satisfies Record<string, Shortcut>;

export function fewestMoves({ king, knights }: Board, choices: Choices = {}): number {
  const { gatherings = SQUARES, carriers = knights, pickUps = () => SQUARES } = choices;
  const rides = carriers.map((carrier) => ({ carrier, squares: pickUps(carrier) }));
  let fewest = Number.POSITIVE_INFINITY;
  for (const gathering of gatherings) {
    const knightMoves = totalJumps(knights, gathering);
    if (knightMoves >= fewest) continue;
    fewest = Math.min(fewest, knightMoves + steps(king, gathering));
    for (const { carrier, squares } of rides) {
      for (const pickUp of squares) {
        const detour = jumps(carrier, pickUp) + jumps(pickUp, gathering) - jumps(carrier, gathering);
        fewest = Math.min(fewest, knightMoves + steps(king, pickUp) + detour);
      }
    }
  }
  return fewest;
}

export function defeats(board: Board, shortcut: Shortcut): boolean {
  return fewestMoves(board, shortcut(board)) > fewestMoves(board);
}
