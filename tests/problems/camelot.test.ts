import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solve as bruteForce } from '../../problems/camelot/brute-force.ts';
import generator from '../../problems/camelot/generator.ts';
import { solve as reference } from '../../problems/camelot/reference.ts';
import { type Board, defeats, fewestMoves, SHORTCUTS, type Shortcut } from '../../problems/camelot/shortcuts.ts';
import validator from '../../problems/camelot/validator.ts';
import { makeCases, randomInput, validate } from './support.ts';

const KNOWN_ANSWERS = [
  ['D4A3A8H1H8', 10],
  ['A1', 0],
  ['A1B2', 1],
  ['A1A7A8D4', 7],
  ['A1A2A3A4', 5],
  ['A1A2A3H2H5H6H7H8C1C2C5C6C7E2E3E4E5E6E7E8', 42],
] as const;
const SQUARES = [...'ABCDEFGH'].flatMap((file) => [...'12345678'].map((rank) => file + rank));

function inputs(minKnights: number, maxKnights: number): fc.Arbitrary<string> {
  return fc
    .shuffledSubarray(SQUARES, { minLength: 1 + minKnights, maxLength: 1 + maxKnights })
    .map((squares) => `${squares.join('')}\n`);
}

function boardOf(input: string): Board {
  const [king, ...knights] = (input.match(/../g) ?? []).map((name) => SQUARES.indexOf(name));
  return { king: king as number, knights };
}

function movesWith(name: keyof typeof SHORTCUTS, input: string): number {
  const board = boardOf(input);
  return fewestMoves(board, SHORTCUTS[name](board));
}

describe('solvers', () => {
  test.each(KNOWN_ANSWERS)('the reference answers %s with %i', (board, moves) => {
    expect(reference(`${board}\n`)).toBe(`${moves}\n`);
  });

  test.each(KNOWN_ANSWERS.filter(([board]) => board.length <= 8))(
    'the brute force answers %s with %i',
    (board, moves) => {
      expect(bruteForce(`${board}\n`)).toBe(`${moves}\n`);
    },
  );

  test.each([
    { minKnights: 0, maxKnights: 2, numRuns: 150 },
    { minKnights: 3, maxKnights: 3, numRuns: 6 },
  ])('agree on boards with $minKnights to $maxKnights knights', ({ minKnights, maxKnights, numRuns }) => {
    fc.assert(
      fc.property(inputs(minKnights, maxKnights), (input) => reference(input) === bruteForce(input)),
      { seed: 1178, numRuns },
    );
  });

  test('the brute force refuses a board that is too large for it', () => {
    expect(() => bruteForce('D4A3A8H1H8\n')).toThrow('at most 3 knights');
  });
});

describe('shortcuts', () => {
  test('with nothing narrowed, their search equals the reference', () => {
    fc.assert(
      fc.property(inputs(0, 63), (input) => fewestMoves(boardOf(input)) === Number(reference(input))),
      { seed: 1178 },
    );
  });

  test('give the known wrong answers', () => {
    expect(movesWith('two-step-king', 'A1A7A8D4\n')).toBe(8);
    expect(movesWith('own-square-pick-up', 'A1A2A3A4\n')).toBe(6);
  });

  test('riding never helps with fewer than three knights', () => {
    fc.assert(
      fc.property(inputs(0, 2), (input) => movesWith('no-riding', input) === Number(reference(input))),
      { seed: 1178, numRuns: 500 },
    );
  });
});

describe('validator', () => {
  test.each([1, 64])('accepts %i pieces', (count) => {
    expect(() => validate(validator, `${SQUARES.slice(0, count).join('')}\n`)).not.toThrow();
  });

  test.each([
    ['no king', '\n', 'expected a square'],
    ['no final newline', 'A1B2', 'expected a newline'],
    ['a second line', 'A1\nB2\n', 'expected the end of the input'],
    ['a space', 'A1 B2\n', 'expected a square'],
    ['half a square', 'A1B\n', 'expected a square'],
    ['lower case', 'a1\n', 'expected a square'],
    ['a file off the board', 'I1\n', 'expected a square'],
    ['a rank off the board', 'A9\n', 'expected a square'],
    ['a knight on the king', 'A1B2A1\n', 'column 5: two pieces start on A1'],
    ['two knights on one square', 'A1B2B2\n', 'two pieces start on B2'],
    ['65 pieces', `${SQUARES.join('')}D4\n`, 'two pieces start on D4'],
  ])('rejects %s', (_, input, complaint) => {
    expect(() => validate(validator, input)).toThrow(complaint);
  });
});

describe('generator', () => {
  const cases = makeCases(generator);

  test('makes only valid inputs', () => {
    for (const input of Object.values(cases)) validate(validator, input);
    for (let seed = 0; seed < 100; seed++) validate(validator, randomInput(generator, seed, seed));
  });

  test('makes the same cases every time', () => {
    expect(makeCases(generator)).toEqual(cases);
  });

  test('holds the sample, every known board, and both extremes of size', () => {
    expect(cases['sample/01']).toBe('D4A3A8H1H8\n');
    const boards = Object.values(cases);
    expect(boards).toEqual(expect.arrayContaining(KNOWN_ANSWERS.map(([board]) => `${board}\n`)));
    expect(boards.map((input) => boardOf(input).knights.length)).toEqual(expect.arrayContaining([0, 63]));
  });

  test.each([
    'two-step-king',
    'own-square-pick-up',
    'no-riding',
    'greedy-carrier',
    'greedy-pick-up',
    'greedy-gathering',
  ] as const)('finds three boards that defeat %s', (shortcut) => {
    const found = Object.entries(cases).filter(([name]) => name.startsWith(`shortcuts/${shortcut}-`));
    expect(found).toHaveLength(3);
    for (const [name, input] of found) {
      expect(movesWith(shortcut, input), name).toBeGreaterThan(Number(reference(input)));
    }
  });

  const everywhereBut = (name: string) => [...SQUARES.keys()].filter((square) => SQUARES[square] !== name);
  const within = (most: number, king: number) =>
    [...SQUARES.keys()].filter(
      (square) => Math.max(Math.abs((square >> 3) - (king >> 3)), Math.abs((square & 7) - (king & 7))) <= most,
    );

  test.each<[string, Shortcut]>([
    ...['A1', 'A8', 'H1', 'H8'].flatMap((corner): [string, Shortcut][] => [
      [`never gathering on ${corner}`, () => ({ gatherings: everywhereBut(corner) })],
      [`never picking up on ${corner}`, () => ({ pickUps: () => everywhereBut(corner) })],
    ]),
    ['a king that walks three steps at most', ({ king }) => ({ pickUps: () => within(3, king) })],
  ])('has a board with knights that defeats %s', (_, shortcut) => {
    const boards = Object.values(cases).map(boardOf);
    expect(boards.some((board) => board.knights.length > 0 && defeats(board, shortcut))).toBe(true);
  });
});
