export const SQUARES = Array.from({ length: 64 }, (_, square) => square);

const filesApart = (a: number, b: number): number => Math.abs((a >> 3) - (b >> 3));
const ranksApart = (a: number, b: number): number => Math.abs((a & 7) - (b & 7));
const JUMPS = SQUARES.map((a) => SQUARES.filter((b) => filesApart(a, b) * ranksApart(a, b) === 2));

export const kingSteps = (a: number, b: number): number => Math.max(filesApart(a, b), ranksApart(a, b));
export const knightJumps = (from: number): number[] => JUMPS[from] ?? [];

export function parseSquares(line: string): number[] {
  return (line.match(/[A-H][1-8]/g) ?? []).map((name) => (name.charCodeAt(0) - 65) * 8 + Number(name[1]) - 1);
}
