// Keeps a distance for every joint position of the pieces: over 1 GiB for the five in the sample.
import { readFileSync } from 'node:fs';

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const filesApart = (a: number, b: number): number => Math.abs((a >> 3) - (b >> 3));
const ranksApart = (a: number, b: number): number => Math.abs((a & 7) - (b & 7));
const steps = (a: number, b: number): number => Math.max(filesApart(a, b), ranksApart(a, b));
const NEIGHBOURS = SQUARES.map((a) => SQUARES.filter((b) => filesApart(a, b) * ranksApart(a, b) === 2));

const names = readFileSync(0, 'utf8').match(/[A-H][1-8]/g) ?? [];
const [king, ...knights] = names.map((name) => (name.charCodeAt(0) - 65) * 8 + Number(name[1]) - 1);

const RIDING = 64;
const UNSEEN = 255;
const distance = new Uint8Array(65 * 64 ** knights.length).fill(UNSEEN);
const queue: number[][] = [];
const indexOf = (pieces: number[]): number => pieces.reduce((index, square) => index * 64 + square);

function reach([kingAt, ...knightsAt]: number[], moves: number): void {
  const pieces = [knightsAt.includes(kingAt) ? RIDING : kingAt, ...knightsAt];
  if (distance[indexOf(pieces)] !== UNSEEN) return;
  distance[indexOf(pieces)] = moves;
  queue.push(pieces);
}

reach([king, ...knights], 0);
for (const pieces of queue) {
  const moves = distance[indexOf(pieces)];
  if (new Set(pieces.filter((square) => square !== RIDING)).size === 1) {
    console.log(moves);
    break;
  }
  pieces.forEach((from, piece) => {
    if (from === RIDING) return;
    const targets = piece === 0 ? SQUARES.filter((to) => steps(from, to) === 1) : NEIGHBOURS[from];
    for (const to of targets) reach(pieces.with(piece, to), moves + 1);
  });
}
