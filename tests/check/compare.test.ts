import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../harness/check/compare.ts';
import { linesOf, nearPairs, SEEDED, tokensOf } from '../support/outputs.ts';

const verdictOf = (answer, output, mode, tolerance) =>
  compare(Buffer.from(answer), Buffer.from(output), { mode, tolerance })?.verdict ?? 'AC';

test.each([
  ['exact', (text) => text, ['AC', 'PE', 'WA']],
  ['lines', linesOf, ['AC', 'PE', 'WA']],
  ['tokens', tokensOf, ['AC', 'WA']],
])('%s mode agrees with splitting and comparing', (mode, split, possible) => {
  const seen = new Set();
  const agrees = ([answer, output]) => {
    const isSame = (view) => isDeepStrictEqual(view(answer), view(output));
    const verdict = isSame(split) ? 'AC' : isSame(tokensOf) ? 'PE' : 'WA';
    seen.add(verdict);
    expect(verdictOf(answer, output, mode)).toBe(verdict);
  };
  fc.assert(fc.property(nearPairs, agrees), SEEDED);
  expect([...seen].sort()).toEqual(possible);
});

test('float mode agrees with exact arithmetic, at the very edge of the tolerance too', () => {
  const UNIT = 10n ** 9n;
  const abs = (value) => (value < 0n ? -value : value);
  const decimal = (value) => `${value < 0n ? '-' : ''}${abs(value) / UNIT}.${`${abs(value) % UNIT}`.padStart(9, '0')}`;
  const answers = fc.bigInt(-(10n ** 6n), 10n ** 6n).chain((n) => fc.constantFrom(n, n * 1000n, n * 10n ** 6n));
  const agrees = (answer, sign, beyond) => {
    const allowed = (abs(answer) > UNIT ? abs(answer) : UNIT) / 1000n;
    const output = answer + sign * (allowed + beyond);
    const verdict = verdictOf(`x ${decimal(answer)}\n`, `x\n${decimal(output)}`, 'float', 1e-3);
    expect(verdict).toBe(beyond > 0n ? 'WA' : 'AC');
  };
  fc.assert(fc.property(answers, fc.constantFrom(1n, -1n), fc.bigInt(-2n, 2n), agrees), SEEDED);
});

test.each([
  ['0.5', '0.5000009', 'AC'],
  ['0.5', '0.500002', 'WA'],
  ['0.5', '5e-1', 'AC'],
  ['0.5', '+.5', 'AC'],
  ['0', '-0', 'AC'],
  ['0.5', 'NaN', 'WA'],
  ['0.5', '0.5x', 'WA'],
  ['0.5', '0,5', 'WA'],
  ['0.5', '0.5 0.5', 'WA'],
  ['16', '0x10', 'WA'],
  ['0', '', 'WA'],
  ['0', '.', 'WA'],
  ['1e308', 'Infinity', 'WA'],
  ['1e999', '2e999', 'WA'],
  ['yes 1', 'YES 1', 'WA'],
  ['NaN 1', 'NaN 1.0', 'AC'],
])('float mode, expected %j and got %j: %s', (answer, output, verdict) => {
  expect(verdictOf(answer, output, 'float')).toBe(verdict);
});

test('bytes that are not UTF-8 do not pass for the replacement character', () => {
  expect(verdictOf('\ufffd', Buffer.from([0xff]), 'lines')).toBe('WA');
});

// At this size anything quadratic would take hours.
test.each(['lines', 'tokens', 'exact', 'float'])('%s mode copes with long runs of one character', (mode) => {
  for (const run of [' ', '\n', ' \n', '1'].map((piece) => piece.repeat(2_000_000))) {
    expect(verdictOf(`${run}a`, `${run}b`, mode)).toBe('WA');
  }
});

test.each([0, 4095, 4096, 4097, 8191, 8192, 12_288, 19_998])(
  'a difference at byte %i of a long output is found exactly',
  (at) => {
    const expected = Buffer.alloc(20_000, 'abc\n');
    const actual = Buffer.from(expected).fill('!', at, at + 1);
    for (const mode of ['lines', 'exact'])
      expect(compare(expected, actual, { mode })).toMatchObject({ verdict: 'WA', expectedAt: at });
    expect(compare(expected, actual, { mode: 'tokens' }).expectedAt).toBe(at - (at % 4));
  },
);
