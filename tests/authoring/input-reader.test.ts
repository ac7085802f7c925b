import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputReader, InvalidInput } from '../../harness/authoring/input-reader.ts';

/** Reads a count, then that many different numbers. Returns them, or the complaint. */
function read(text) {
  const input = new InputReader(text);
  try {
    const count = input.int(1, 3);
    input.newline();
    const values = input.ints(count, -10, 10);
    input.check(new Set(values).size === count, 'a number is repeated');
    input.newline();
    input.end();
    return values;
  } catch (error) {
    if (error instanceof InvalidInput) return error.message;
    throw error;
  }
}

test('only the one canonical spelling of a valid input is accepted', () => {
  const values = fc.array(fc.integer({ min: -11, max: 11 }), { minLength: 1, maxLength: 4 });
  const extra = fc.constantFrom('', '', ' ', '\n', '\r', '\t', '0', '1', '-', '+', '.');
  const spell = (numbers) => `${numbers.length}\n${numbers.join(' ')}\n`;
  const agrees = (drawn, at, inserted) => {
    const text = spell(drawn).slice(0, at) + inserted + spell(drawn).slice(at);
    const numbers = text.trim().split(/\s+/).slice(1).map(Number);
    const isAllowed = (value) => Number.isInteger(value) && Math.abs(value) <= 10;
    const isValid = text === spell([...new Set(numbers.filter(isAllowed))]) && numbers.length <= 3;
    expect(read(text)).toEqual(isValid ? numbers : expect.any(String));
  };
  fc.assert(fc.property(values, fc.nat(14), extra, agrees), { seed: 439, numRuns: 3000 });
});

test.each([
  ['2\n1 11\n', 'line 2, column 3: expected a whole number from -10 to 10, found "11\\n"'],
  ['1\n5', 'line 2, column 2: expected a newline, found the end of the input'],
  ['1\n5\n\n', 'line 3, column 1: expected the end of the input, found "\\n"'],
  ['2\n4 4\n', 'line 2, column 3: a number is repeated'],
])('the complaint about %j says where and why', (text, complaint) => {
  expect(read(text)).toBe(complaint);
});

test('a pattern matches only at the current place', () => {
  const input = new InputReader('ab1\n');
  expect(() => input.match(/\d/, 'a digit')).toThrow('expected a digit');
  expect([input.match(/[a-z]+/, 'a word'), input.atLineEnd]).toEqual(['ab', false]);
  expect([input.match(/\d/g, 'a digit'), input.atLineEnd, input.atEnd]).toEqual(['1', true, false]);
});
