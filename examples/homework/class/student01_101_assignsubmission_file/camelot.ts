import { readFileSync } from 'node:fs';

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
  const [king = 0, ...knights] = names.map((name) => (name.charCodeAt(0) - 65) * 8 + Number(name[1]) - 1);

  let best = Number.POSITIVE_INFINITY;
  for (let gathering = 0; gathering < 64; gathering++) {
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
