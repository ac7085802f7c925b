const readline = require('node:readline');

const isJump = (a, b) => Math.abs(((a >> 3) - (b >> 3)) * ((a & 7) - (b & 7))) === 2;
const squares = Array.from({ length: 64 }, (_, square) => square);
const neighbours = squares.map((from) => squares.filter((to) => isJump(from, to)));

// There are only 64 starts, so every answer is worked out before the first line arrives.
const distances = squares.map((start) => {
  const distance = Array(64).fill(-1);
  distance[start] = 0;
  const queue = [start];
  for (const square of queue) {
    for (const next of neighbours[square]) {
      if (distance[next] >= 0) continue;
      distance[next] = distance[square] + 1;
      queue.push(next);
    }
  }
  return distance;
});

const squareIndex = (name) => (name.charCodeAt(0) - 97) * 8 + Number(name[1]) - 1;
const answers = [];

readline
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    const [from, to] = line.split(' ');
    const moves = distances[squareIndex(from)][squareIndex(to)];
    answers.push(`To get from ${from} to ${to} takes ${moves} knight moves.`);
  })
  .on('close', () => console.log(answers.join('\n')));
