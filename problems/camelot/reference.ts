import { readFileSync } from 'node:fs';

const SQUARES = 64;
const UNREACHED = 99;

type Distance = (from: number, to: number) => number;

function floydWarshall(isMove: (filesApart: number, ranksApart: number) => boolean): Distance {
  const table = new Uint8Array(SQUARES * SQUARES);
  const distance: Distance = (from, to) => table[from * SQUARES + to] as number;
  for (let from = 0; from < SQUARES; from++) {
    for (let to = 0; to < SQUARES; to++) {
      const adjacent = isMove(Math.abs((from >> 3) - (to >> 3)), Math.abs((from & 7) - (to & 7)));
      if (from !== to) table[from * SQUARES + to] = adjacent ? 1 : UNREACHED;
    }
  }
  for (let via = 0; via < SQUARES; via++) {
    for (let from = 0; from < SQUARES; from++) {
      for (let to = 0; to < SQUARES; to++) {
        table[from * SQUARES + to] = Math.min(distance(from, to), distance(from, via) + distance(via, to));
      }
    }
  }
  return distance;
}

const steps = floydWarshall((files, ranks) => files <= 1 && ranks <= 1);
const jumps = floydWarshall((files, ranks) => files * ranks === 2);

const squareIndex = (name: string): number => 'ABCDEFGH'.indexOf(name.charAt(0)) * 8 + Number(name.charAt(1)) - 1;

export function solve(input: string): string {
  const [king, ...knights] = (input.match(/[A-H][1-8]/g) ?? []).map(squareIndex) as [number, ...number[]];
  let fewest = Number.POSITIVE_INFINITY;
  for (let gathering = 0; gathering < SQUARES; gathering++) {
    const knightMoves = knights.reduce((sum, knight) => sum + jumps(knight, gathering), 0);
    // Starting from the walk also covers a board with no knight to ride.
    let kingMoves = steps(king, gathering);
    for (let pickUp = 0; pickUp < SQUARES; pickUp++) {
      for (const carrier of knights) {
        const detour = jumps(carrier, pickUp) + jumps(pickUp, gathering) - jumps(carrier, gathering);
        kingMoves = Math.min(kingMoves, steps(king, pickUp) + detour);
      }
    }
    fewest = Math.min(fewest, knightMoves + kingMoves);
  }
  return `${fewest}\n`;
}

if (require.main === module) process.stdout.write(solve(readFileSync(0, 'utf8')));
