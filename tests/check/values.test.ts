import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readValue } from '../../harness/authoring/values/read.ts';
import { writeValue } from '../../harness/authoring/values/write.ts';
import { compareResults } from '../../harness/check/values/compare-results.ts';

function judge(answer, output, tolerance = 0) {
  const data = { input: Buffer.from('[2, 7]\n9\n'), answer: Buffer.from(answer) };
  return compareResults(
    {
      kind: { type: 'call', name: 'f', valuedMethods: [], voidMethods: [] },
      comparison: { mode: 'values', tolerance },
    },
    data,
    Buffer.from(output),
  );
}

test('beside other values, JSON is still read as JSON.parse reads it', () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      expect(readValue(`[${text}, undefined]`, 'argument')).toEqual([JSON.parse(text), undefined]);
    }),
    { seed: 1 },
  );
});

test('what is written reads back as an equal value', () => {
  const values = fc.anything({ withBigInt: true, withMap: true, withSet: true, stringUnit: 'binary' });
  fc.assert(
    fc.property(values, (value) => {
      const text = writeValue(value);
      expect(writeValue(readValue(text, 'result'))).toBe(text);
      expect(judge(writeValue(value, { isSorted: true, gap: ' ' }), text).verdict).toBe('AC');
    }),
    { seed: 1 },
  );
});

test.each([
  ['{"a": 1, "b": [2.0]}', '{"b":[2],"a":1}'],
  ['[-0, NaN]', '[0,NaN]'],
  ['new Set([[1], 2])', 'new Set([2,[1]])'],
  ['new Map([["a", 1], ["b", 2]])', 'new Map([["b",2],["a",1]])'],
  ['throws', 'throws "text"'],
  ['throws Error', 'throws RangeError "no"'],
  ['throws "no"', 'throws RangeError "no"'],
])('%s accepts %s', (answer, output) => expect(judge(answer, output).verdict).toBe('AC'));

test.each([
  ['[1, {"a b": [2]}]', '[1,{"a b":[3]}]', 'result[1]["a b"][0] is 3, not 2'],
  ['{"a": [1]}', '{"a":[1,2]}', 'result.a has 2 items, not 1'],
  ['{"a": null}', '{}', 'result lacks the key "a"'],
  ['{}', '{"__proto__":1}', 'result should not have the key "__proto__"'],
  ['new Map([[1, 2]])', 'new Map([[1,2n]])', 'result.get(1) is 2n, not 2'],
  ['new Set([1])', 'new Set(["1"])', 'result lacks 1'],
  ['[null]', '[NaN]', 'result[0] is NaN, not null'],
  [`"${'a'.repeat(40)}b"`, `"${'a'.repeat(40)}c"`, 'result.slice(40) is "c", not "b"'],
  ['[]', '{}', undefined],
  ['{}', 'new Map([])', undefined],
  ['"undefined"', 'undefined', undefined],
  ['throws', '"throws"', undefined],
  ['throws RangeError', 'throws TypeError "no"', undefined],
  ['throws Error "yes"', 'throws Error "no"', undefined],
])('%s rejects %s', (answer, output, difference) => {
  expect(judge(answer, output)).toMatchObject({ verdict: 'WA', call: { text: 'f([2, 7], 9)', difference } });
});

test('a tolerance holds at any depth, and for finite numbers only', () => {
  const verdicts = [
    ['{"x": [1000]}', '{"x":[1000.5]}'],
    ['{"x": [1000]}', '{"x":[1002]}'],
    ['Infinity', '5'],
    ['5', 'NaN'],
  ].map(([answer, output]) => judge(answer, output, 0.001).verdict);
  expect(verdicts).toEqual(['AC', 'WA', 'WA', 'WA']);
});

test('evidence is short, however long or deep the values are', () => {
  for (const around of [
    (last) => `[${'0,'.repeat(50_000)}${last}]`,
    (last) => `${'{"next":'.repeat(50_000)}${last}${'}'.repeat(50_000)}`,
  ]) {
    const finding = judge(around(1), around(2));
    expect(finding.call.difference).toMatch(/is 2, not 1$/);
    expect(JSON.stringify(finding).length).toBeLessThan(1200);
  }
});
