import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputReader, InvalidInput } from '../../harness/authoring/input-reader.ts';

/** What `read` gives for the whole text, or nothing if that is invalid. */
function reading(text, read) {
  const input = new InputReader(text);
  try {
    const value = read(input);
    input.end();
    return value;
  } catch (error) {
    if (error instanceof InvalidInput) return undefined;
    throw error;
  }
}

test('a value near a large bound is compared and returned exactly', () => {
  const bounds = fc.constantFrom(
    ...[
      [1e18, 10n ** 18n],
      [1e23, 10n ** 23n],
      [2 ** 53, 2n ** 53n],
      [2 ** 60, 2n ** 60n],
    ],
    [2n ** 63n - 1n, 2n ** 63n - 1n],
  );
  const holds = ([typed, meant], offset, sign) => {
    const value = sign * (meant + BigInt(offset));
    const read = reading(`${value}`, (input) => input.int(-typed, typed));
    expect(read?.toString()).toBe(offset > 0 ? undefined : `${value}`);
  };
  fc.assert(fc.property(bounds, fc.integer({ min: -3, max: 3 }), fc.constantFrom(1n, -1n), holds), {
    seed: 64,
    numRuns: 400,
  });
});

test('a value is a number wherever that is exact, unless a bigint is asked for', () => {
  expect(reading('7 9007199254740991 9007199254740993', (input) => input.ints(3, 0, 1e18))).toEqual([
    7,
    2 ** 53 - 1,
    9007199254740993n,
  ]);
  expect([reading('7', (input) => input.int(0, 9n)), reading('7', (input) => input.bigint(0, 9))]).toEqual([7n, 7n]);
  expect([reading('2', (input) => input.int(-Infinity, 2.5)), reading('3', (input) => input.int(0, 2.5))]).toEqual([
    2,
    undefined,
  ]);
});

test('a bound that JavaScript has rounded up lets nothing through in silence', () => {
  const int64 = (input) => input.int(-(2 ** 63), 2 ** 63 - 1);
  expect(reading('9223372036854775807', int64)).toBe(2n ** 63n - 1n);
  expect(reading('-9223372036854775808', int64)).toBe(-(2n ** 63n));
  expect(() => reading('9223372036854775808', int64)).toThrow('write a bigint');
});

test('a complaint prints the bound in full', () => {
  expect(() => new InputReader('0').int(1, 1e21)).toThrow(`from 1 to 1${'0'.repeat(21)},`);
  expect(() => new InputReader('').within(6, 1, 5, 'the sum of n')).toThrow('the sum of n is 6, not from 1 to 5');
});

test('float takes plain decimals in its range', () => {
  const texts = [
    '1.25',
    '-0.5',
    '2',
    '1.50',
    '0.00',
    '1.255',
    '2.01',
    '.5',
    '1.',
    '01.5',
    '-0',
    '-0.00',
    '1e0',
    '+1',
    '',
  ];
  const read = texts.map((text) => reading(text, (input) => input.float(-2, 2, 2)));
  expect(read).toEqual([1.25, -0.5, 2, 1.5, 0, ...texts.slice(5).map(() => undefined)]);
});
