import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solve as bruteForce } from '../../problems/knight-moves/brute-force.ts';
import generator from '../../problems/knight-moves/generator.ts';
import { solve as reference } from '../../problems/knight-moves/reference.ts';
import validator from '../../problems/knight-moves/validator.ts';
import { makeCases, randomInput, validate } from './support.ts';

const SAMPLE = [
  ['e2', 'e4', 2],
  ['a1', 'b2', 4],
  ['b2', 'c3', 2],
  ['a1', 'h8', 6],
  ['a1', 'h7', 5],
  ['h8', 'a1', 6],
  ['b1', 'c3', 1],
  ['f6', 'f6', 0],
] as const;
const SAMPLE_INPUT = SAMPLE.map(([from, to]) => `${from} ${to}\n`).join('');
const SQUARES = [...'abcdefgh'].flatMap((file) => [...'12345678'].map((rank) => file + rank));
const ALL_PAIRS = SQUARES.flatMap((from) => SQUARES.map((to) => `${from} ${to}\n`));

describe('solvers', () => {
  test.each([
    ['reference', reference],
    ['brute force', bruteForce],
  ])('the %s answers the sample', (_, solve) => {
    const answers = SAMPLE.map(([from, to, moves]) => `To get from ${from} to ${to} takes ${moves} knight moves.\n`);
    expect(solve(SAMPLE_INPUT)).toBe(answers.join(''));
  });

  test('agree on all 4,096 pairs', () => {
    expect(reference(ALL_PAIRS.join(''))).toBe(bruteForce(ALL_PAIRS.join('')));
  });

  test('agree on lines in any order', () => {
    const inputs = fc.array(fc.constantFrom(...ALL_PAIRS), { minLength: 1 }).map((lines) => lines.join(''));
    fc.assert(
      fc.property(inputs, (input) => reference(input) === bruteForce(input)),
      { seed: 439 },
    );
  });
});

describe('validator', () => {
  test.each([1, 5000])('accepts %i lines', (count) => {
    expect(() => validate(validator, 'a1 h8\n'.repeat(count))).not.toThrow();
  });

  test.each([
    ['no lines', '', 'expected a square'],
    ['no final newline', 'a1 b2', 'expected a newline'],
    ['a blank line', 'a1 b2\n\n', 'line 2, column 1'],
    ['a trailing space', 'a1 b2 \n', 'expected a newline'],
    ['two spaces', 'a1  b2\n', 'expected a square'],
    ['one square', 'a1\n', 'expected a space'],
    ['upper case', 'A1 B2\n', 'expected a square'],
    ['a file off the board', 'i1 b2\n', 'expected a square'],
    ['a rank off the board', 'a1 b9\n', 'expected a square'],
    ['5,001 lines', 'a1 b2\n'.repeat(5001), 'the number of lines'],
  ])('rejects %s', (_, input, complaint) => {
    expect(() => validate(validator, input)).toThrow(complaint);
  });
});

describe('generator', () => {
  const cases = makeCases(generator);

  test('makes only valid inputs', () => {
    for (const input of Object.values(cases)) validate(validator, input);
    for (let seed = 0; seed < 50; seed++) validate(validator, randomInput(generator, seed, seed ** 2));
  });

  test('makes the same cases every time', () => {
    expect(makeCases(generator)).toEqual(cases);
  });

  test('holds the sample, every pair and the longest input', () => {
    expect(cases['sample/01']).toBe(SAMPLE_INPUT);
    expect(cases['large/01-all-pairs']).toBe(ALL_PAIRS.join(''));
    expect(cases['large/02-most-lines']?.match(/\n/g)).toHaveLength(5000);
  });

  test('holds the eight corner pairs that take four moves instead of two', () => {
    const answers = reference(cases['corners/01-diagonal-neighbour'] ?? '');
    expect(answers.match(/takes \d/g)).toEqual(Array(8).fill('takes 4'));
  });
});
