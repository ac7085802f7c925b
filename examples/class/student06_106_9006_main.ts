import * as readline from 'node:readline';

interface Piece {
  col: number;
  row: number;
}

function knightDistance(p: Piece, q: Piece): number {
  let ring = [p];
  let count = 0;
  while (!ring.some((r) => r.col === q.col && r.row === q.row)) {
    const wider: Record<string, Piece> = {};
    for (const { col, row } of ring) {
      for (const [c, r] of [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]) {
        if (col + c >= 0 && col + c < 8 && row + r >= 0 && row + r < 8) {
          wider[`${col + c},${row + r}`] = { col: col + c, row: row + r };
      }
    }
    ring = Object.values(wider);
    count += 1;
  }
  return count;
}

readline.createInterface({ input: process.stdin }).on('line', (text) => {
  const pieces: Piece[] = [];
  while (text.length >= 2) {
    pieces.push({ col: 'ABCDEFGH'.indexOf(text[0]), row: parseInt(text[1]) - 1 });
    text = text.substring(2);
  }
  const king = pieces.shift() as Piece;
  console.log(pieces.map((piece) => knightDistance(piece, king)).reduce((a, b) => a + b, 0));
});
