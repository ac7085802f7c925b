import { readFileSync } from 'node:fs';

const BOARD = `A8 B8 C8 D8 E8 F8 G8 H8
  A7 B7 C7 D7 E7 F7 G7 H7
  A6 B6 C6 D6 E6 F6 G6 H6
  A5 B5 C5 D5 E5 F5 G5 H5
  A4 B4 C4 D4 E4 F4 G4 H4
  A3 B3 C3 D3 E3 F3 G2 H3
  A2 B2 C2 D2 E2 F2 G2 H2
  A1 B1 C1 D1 E1 F1 G1 H1`;

const indexOf = (name: string): number => (name.charCodeAt(0) - 65) * 8 + Number(name[1]) - 1;

type Table = (from: number, to: number) => number;

function shortestPaths(isMove: (files: number, ranks: number) => boolean): Table {
  const cells = new Int32Array(64 * 64).fill(1000);
  const table: Table = (from, to) => cells[from * 64 + to] as number;
  for (let a = 0; a < 64; a++) {
    for (let b = 0; b < 64; b++) {
      if (isMove(Math.abs((a >> 3) - (b >> 3)), Math.abs((a & 7) - (b & 7)))) cells[a * 64 + b] = 1;
    }
    cells[a * 64 + a] = 0;
  }
  for (let via = 0; via < 64; via++) {
    for (let a = 0; a < 64; a++) {
      for (let b = 0; b < 64; b++) cells[a * 64 + b] = Math.min(table(a, b), table(a, via) + table(via, b));
    }
  }
  return table;
}

function main(): void {
  const steps = shortestPaths((files, ranks) => Math.max(files, ranks) === 1);
  const jumps = shortestPaths((files, ranks) => files * ranks === 2);
  const names = readFileSync(0, 'utf8').match(/[A-H][1-8]/g) ?? [];
  const [king = 0, ...knights] = names.map(indexOf);

  let best = Number.POSITIVE_INFINITY;
  for (const gathering of BOARD.split(/\s+/).map(indexOf)) {
    const total = knights.reduce((sum, knight) => sum + jumps(knight, gathering), 0);
    best = Math.min(best, total + steps(king, gathering));
    for (const carrier of knights) {
      for (let pickUp = 0; pickUp < 64; pickUp++) {
        const detour = jumps(carrier, pickUp) + jumps(pickUp, gathering) - jumps(carrier, gathering);
        best = Math.min(best, total + steps(king, pickUp) + detour);
      }
    }
  }
  console.log(best);
}

main();
