import { readFileSync } from 'node:fs';

enum Mark {
  Unseen,
  Seen,
}

class Square {
  constructor(
    readonly file: number,
    readonly rank: number,
  ) {}

  static parse(name: string): Square {
    return new Square('abcdefgh'.indexOf(name.charAt(0)), Number(name.charAt(1)) - 1);
  }

  get index(): number {
    return this.file * 8 + this.rank;
  }

  isJumpFrom(other: Square): boolean {
    return Math.abs((this.file - other.file) * (this.rank - other.rank)) === 2;
  }
}

const BOARD = Array.from({ length: 64 }, (_, index) => new Square(index >> 3, index & 7));

class Knight {
  /** The squares first reached after 0 moves, after 1 move, and so on. */
  private readonly rings: Square[][] = [];

  constructor(private readonly start: Square) {
    const marks: Mark[] = BOARD.map(() => Mark.Unseen);
    let ring = [this.start];
    while (ring.length > 0) {
      this.rings.push(ring);
      for (const square of ring) marks[square.index] = Mark.Seen;
      ring = BOARD.filter((next) => marks[next.index] === Mark.Unseen && ring.some((from) => next.isJumpFrom(from)));
    }
  }

  movesTo(target: Square): number {
    return this.rings.findIndex((ring) => ring.some((square) => square.index === target.index));
  }
}

const knights = BOARD.map((square) => new Knight(square));
let output = '';
for (const [, from = '', to = ''] of readFileSync(0, 'utf8').matchAll(/(\w\d) (\w\d)/g)) {
  const moves = knights[Square.parse(from).index]?.movesTo(Square.parse(to));
  output += `To get from ${from} to ${to} takes ${moves} knight moves.\n`;
}
process.stdout.write(output);
