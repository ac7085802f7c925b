const squares = Array.from({ length: 64 }, (_, square) => square);
const apart = (a, b) => [Math.abs((a >> 3) - (b >> 3)), Math.abs((a & 7) - (b & 7))];
const steps = (a, b) => Math.max(...apart(a, b));
const neighbours = squares.map((a) => squares.filter((b) => apart(a, b)[0] * apart(a, b)[1] === 2));

/** Given a cost of starting on each square, the cheapest cost of ending on each after any number of jumps. */
function spread(startCosts) {
  const costs = [...startCosts];
  for (let changed = true; changed; ) {
    changed = false;
    for (const from of squares) {
      for (const to of neighbours[from]) {
        if (costs[from] + 1 >= costs[to]) continue;
        costs[to] = costs[from] + 1;
        changed = true;
      }
    }
  }
  return costs;
}

function fewestMoves(king, knights) {
  const totals = squares.map(() => 0);
  const kingCosts = squares.map((square) => steps(king, square));
  for (const knight of knights) {
    const alone = spread(squares.map((square) => (square === knight ? 0 : Infinity)));
    const carrying = spread(squares.map((square) => alone[square] + steps(king, square)));
    for (const square of squares) {
      totals[square] += alone[square];
      kingCosts[square] = Math.min(kingCosts[square], carrying[square] - alone[square]);
    }
  }
  return Math.min(...squares.map((square) => totals[square] + kingCosts[square]));
}

let input = '';
process.stdin.setEncoding('utf8');
process.stdin.on('data', (chunk) => {
  input += chunk;
});
process.stdin.on('end', () => {
  const [king, ...knights] = input.match(/[A-H][1-8]/g).map((name) => (name.charCodeAt(0) - 65) * 8 + (name[1] - 1));
  console.log(fewestMoves(king, knights));
});
