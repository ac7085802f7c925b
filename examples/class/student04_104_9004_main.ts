const FAR = 0x3f3f3f3f;
const DX = [1, 2, 2, 1, -1, -2, -2, -1];
const DY = [2, 1, -1, -2, -2, -1, 1, 2];

class Square {
  readonly jumpsTo = new Map<Square, number>();
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  walk(other: Square): number {
    const across = this.x > other.x ? this.x - other.x : other.x - this.x;
    const up = this.y > other.y ? this.y - other.y : other.y - this.y;
    return across > up ? across : up;
  }

  ride(other: Square): number {
    return this.jumpsTo.get(other) ?? FAR;
  }
}

const board = new Map<string, Square>();
'ABCDEFGH'.split('').forEach((file, x) => {
  for (let y = 1; y <= 8; y++) board.set(file + y, new Square(x, y));
});

function explore(home: Square, here: Square, depth: number): void {
  if (home.ride(here) <= depth) return;
  home.jumpsTo.set(here, depth);
  if (depth === 6) return;
  DX.forEach((dx, i) => {
    const there = board.get('ABCDEFGH'.charAt(here.x + dx) + (here.y + DY[i]));
    if (there) explore(home, there, depth + 1);
  });
}
board.forEach((home) => explore(home, home, 0));

const line: string = require('fs').readFileSync('/dev/stdin').toString().trim();
const king = board.get(line.slice(0, 2))!;
const horses: Square[] = [];
for (let i = 2; i < line.length; i += 2) horses.push(board.get(line.slice(i, i + 2))!);

let answer = FAR;
board.forEach((goal) => {
  let moves = 0;
  let extra = FAR;
  horses.forEach((horse) => {
    moves += horse.ride(goal);
    board.forEach((meet) => {
      const cost = king.walk(meet) + horse.ride(meet) + meet.ride(goal) - horse.ride(goal);
      if (cost < extra) extra = cost;
    });
  });
  if (moves + extra < answer) answer = moves + extra;
});
console.log(answer);
