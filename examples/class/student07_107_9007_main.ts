import fs from 'fs';

const data = fs.readFileSync('input.txt', 'ascii').trim();
const xs: number[] = [];
const ys: number[] = [];
for (const ch of data) {
  if (ch >= 'A') xs.push(parseInt(ch, 18) - 10);
  else ys.push(+ch - 1);
}

// Knight moves by how far apart two squares are.
const MOVES = ['03232345', '32123434', '21432345', '32323434', '23234345', '34343454', '43434545', '54545456'];

function cost(i: number, x: number, y: number): number {
  const dx = Math.abs(xs[i] - x);
  const dy = Math.abs(ys[i] - y);
  return i === 0 ? Math.max(dx, dy) : +MOVES[dx][dy];
}

const results: number[] = [];
let x = 8;
while (x--) {
  let y = 8;
  while (y--) {
    let sum = 0;
    for (const i of xs.keys()) sum += cost(i, x, y);
    results.push(sum);
  }
}
results.sort((p, q) => p - q);
process.stdout.write(results[0] + '\n');
