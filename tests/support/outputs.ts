import fc from 'fast-check';

export const SEEDED = { seed: 439, numRuns: 3000 };

const piece = fc.constantFrom('a', 'A', '1', '12', 'é', 'è', '😀', '😁', '\u00a0', ' ', ' ', '\t', '\r', '\n', '\n');
const pieces = fc.array(piece, { maxLength: 12 });
const edit = fc.tuple(fc.nat(12), fc.nat(2), fc.array(piece, { maxLength: 2 }));

/** An answer and an output a few edits away from it, since unrelated texts nearly always differ at once. */
export const nearPairs = fc.tuple(pieces, fc.array(edit, { maxLength: 3 })).map(([answer, edits]) => {
  const output = edits.reduce((text, [at, removed, added]) => text.toSpliced(at, removed, ...added), answer);
  return [answer.join(''), output.join('')];
});

export const tokensOf = (text) => text.split(/[ \t\r\n]+/).filter(Boolean);

export function linesOf(text) {
  const lines = text.split('\n').map((line) => line.replace(/[ \t\r]+$/, ''));
  while (lines.at(-1) === '') lines.pop();
  return lines;
}
