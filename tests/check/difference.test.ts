import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../harness/check/compare.ts';
import { describeDifference } from '../../harness/check/difference.ts';
import { outputHints } from '../../harness/check/output-hints.ts';
import { NODE } from '../../harness/compile/languages/node/node.ts';
import { linesOf, nearPairs, SEEDED, tokensOf } from '../support/outputs.ts';

function differenceOf(answer, output, mode = 'lines', queries = undefined) {
  const outputs = { expected: Buffer.from(answer), actual: Buffer.from(output), queries };
  const rejection = compare(outputs.expected, outputs.actual, { mode });
  return rejection && describeDifference(outputs, rejection, { mode });
}

const joined = (line) => (line ? line.before + line.marked + line.after : undefined);
const firstUnequal = (left, right) => [...left, ...right].findIndex((_, index) => left[index] !== right[index]);

test.each([
  ['lines', linesOf, (line) => line?.replace(/[ \t\r]+$/, '')],
  ['exact', (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [], (line) => line],
])('%s mode shows the first line that differs, or that a side has ended', (mode, split, trim) => {
  const agrees = ([answer, output]) => {
    const difference = differenceOf(answer, output, mode);
    fc.pre(difference !== undefined && split(answer).length > 0 && split(output).length > 0);
    const index = firstUnequal(split(answer), split(output));
    expect(difference.line).toBe(index + 1);
    // A final blank line may be shown as the empty line that it is.
    expect(trim(joined(difference.expected)) ?? '').toBe(split(answer)[index] ?? '');
    expect(trim(joined(difference.actual)) ?? '').toBe(split(output)[index] ?? '');
  };
  fc.assert(fc.property(nearPairs, agrees), SEEDED);
});

test('token mode marks the start of the first token that differs', () => {
  const agrees = ([answer, output]) => {
    const difference = differenceOf(answer, output, 'tokens');
    fc.pre(difference !== undefined);
    const index = firstUnequal(tokensOf(answer), tokensOf(output));
    const fromMark = (line) => (line ? tokensOf(line.marked + line.after)[0] : 'ended');
    expect(fromMark(difference.expected)).toBe(tokensOf(answer)[index] ?? 'ended');
    expect(fromMark(difference.actual)).toBe(tokensOf(output)[index] ?? 'ended');
  };
  fc.assert(fc.property(nearPairs, agrees), SEEDED);
});

test('a window into a long line is short, holds the difference and splits no character', () => {
  const run = fc.tuple(fc.constantFrom('x', 'é', '語', '😀'), fc.nat(400)).map(([text, count]) => text.repeat(count));
  const holds = (start, end, mode) => {
    const difference = differenceOf(`${start} 😀 ${end}\n`, `${start} 😁 ${end}\n`, mode);
    expect([difference.expected.marked, difference.actual.marked]).toEqual(['😀', '😁']);
    expect(joined(difference.actual).length).toBeLessThan(130);
    expect(JSON.stringify(difference)).not.toMatch(/\ufffd|\\ud/);
  };
  fc.assert(fc.property(run, run, fc.constantFrom('lines', 'tokens', 'exact'), holds), { ...SEEDED, numRuns: 500 });
});

test('a missing final newline does not hide that a side has ended', () => {
  expect(differenceOf('1\n2\n', '1')).toMatchObject({ line: 2, expected: { marked: '2' }, actual: null });
  expect(differenceOf('1', '1\n2\n')).toMatchObject({ line: 2, expected: null, actual: { marked: '2' } });
  expect(differenceOf('12\n', '1')).toMatchObject({ line: 1, actual: { before: '1', marked: '' } });
});

test('the query is the input line with the number of the wrong answer', () => {
  const queries = Buffer.from('first\nsecond\nthird\n');
  expect(differenceOf('1\n2\n3\n', '1\n9\n3\n', 'lines', queries).query).toBe('second');
  expect(differenceOf('1\n2\n3\n', '1\n2\n', 'lines', queries).query).toBe('third');
});

test('the diff tells a missing line from a changed one', () => {
  const { diff } = differenceOf('a\nb\nc\n', 'a\nc\n');
  expect(diff.map(({ kind, text }) => `${kind} ${text}`)).toEqual(['same a', 'expected b', 'same c']);
});

test.each([
  ['0.00', '-0.00', [expect.stringContaining('toFixed')]],
  ['5', '[object Object]', [expect.stringContaining('fields')]],
  ['5', '6', []],
  ['[1]', '[2]', []],
  ['9007199254740993', '1007199254740993', []],
])('expected %j and got %j gives only hints that fit', (answer, output, hints) => {
  expect(outputHints(differenceOf(answer, output), { runtime: NODE, source: { files: [] } })).toEqual(hints);
});
