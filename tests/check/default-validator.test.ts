import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../harness/check/compare.ts';
import { describeDifference } from '../../harness/check/difference.ts';
import { defaultValidator } from '../../harness/problem/kattis/validator-flags.ts';

const comparisonOf = (flags, mayRepeat = false) =>
  defaultValidator(flags.split(' ').filter(Boolean), 'here', mayRepeat);
const verdictOf = (flags, answer, output) =>
  compare(Buffer.from(answer), Buffer.from(output), comparisonOf(flags))?.verdict ?? 'AC';

test.each([
  ['', 'Yes 1\n', ' yES\n\n1', 'AC'],
  ['', 'é', 'É', 'WA'],
  ['', '[', '{', 'WA'],
  ['', '1', '1.0', 'WA'],
  ['', '1', '1 1', 'WA'],
  ['', 'a', 'a\0', 'WA'],
  ['case_sensitive', 'Yes', 'yes', 'WA'],
  ['space_change_sensitive', 'a b\n', 'A b\n', 'AC'],
  ['space_change_sensitive', 'a b\n', 'a b', 'WA'],
  ['space_change_sensitive', 'a b\n', 'a\tb\n', 'WA'],
  ['float_tolerance 0', '100', '1e2', 'AC'],
  ['float_tolerance 1', '0', '', 'WA'],
  ['float_tolerance 1', '16', '0x10', 'WA'],
  ['float_tolerance 1', '1', 'nan', 'WA'],
  ['float_tolerance 1', 'inf', 'INF', 'AC'],
  ['float_tolerance 1e-6', '0.0314', '+3.14000000E-2', 'AC'],
  ['float_absolute_tolerance 0.5', '1000', '1001', 'WA'],
  ['float_absolute_tolerance 0.5', '0', '-.5', 'AC'],
  ['float_relative_tolerance 0.5', '0', '0.1', 'WA'],
  ['float_relative_tolerance 0.5', '-10', '-15', 'AC'],
  ['float_relative_tolerance 0.5', '10', '20', 'WA'],
  ['float_relative_tolerance 0.1 float_absolute_tolerance 1', '0 100', '1 110', 'AC'],
])('with "%s", the answer %j and the output %j give %s', (flags, answer, output, verdict) => {
  expect(verdictOf(flags, answer, output)).toBe(verdict);
});

test('it agrees with a plain reading of the specification, and every rejection can be shown', () => {
  const pieces = fc.array(fc.constantFrom(' ', '\n', '\t', 'a', 'A', '1', '2', '.', '0', '-'), { maxLength: 8 });
  const edits = fc.array(fc.tuple(fc.nat(8), fc.constantFrom('', ' ', 'A', '0', '2')), { maxLength: 2 });
  const flagSets = fc.subarray(['case_sensitive', 'space_change_sensitive', 'float_absolute_tolerance 1']);
  const isNumber = (token) => /^-?(\d+\.?\d*|\.\d+)$/.test(token);
  const property = fc.property(pieces, edits, flagSets, (letters, changes, words) => {
    const flags = words.join(' ');
    const edited = changes.reduce((text, [at, put]) => text.toSpliced(at, 1, put), letters);
    const [answer, output] = [letters.join(''), edited.join('')];
    const [wanted, given] = [answer, output].map(
      (text) => text.match(flags.includes('space') ? /\S+|\s+/g : /\S+/g) ?? [],
    );
    const isSame = (left, right) => {
      if (flags.includes('float') && isNumber(left)) return isNumber(right) && Math.abs(left - right) <= 1;
      return flags.includes('case') ? left === right : left.toLowerCase() === right.toLowerCase();
    };
    const isRight = wanted.length === given.length && wanted.every((token, at) => isSame(token, given[at]));
    const [expected, actual] = [Buffer.from(answer), Buffer.from(output)];
    const rejection = compare(expected, actual, comparisonOf(flags));
    expect(rejection?.verdict).toBe(isRight ? undefined : 'WA');
    if (rejection)
      expect(describeDifference({ expected, actual }, rejection, comparisonOf(flags)).line).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 7, numRuns: 5000 });
});

test.each([
  ['ignore_case', /no flag "ignore_case"/],
  ['float_tolerance', /needs a number/],
  ['float_tolerance 1 float_relative_tolerance 2', /twice/],
])('the flags "%s" are refused', (flags, complaint) => {
  expect(() => comparisonOf(flags)).toThrow(complaint);
});

test('in the legacy format the last tolerance counts', () => {
  const { flags } = comparisonOf('float_tolerance 1 float_relative_tolerance 2', true);
  expect(flags).toEqual({ absoluteTolerance: 1, relativeTolerance: 2 });
});
