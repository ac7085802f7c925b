import { expect, test } from 'vitest';
import { shapeOf } from '../../harness/stress/shrink/shape.ts';

test.each([
  ['a count of numbers', ['3\n5 5 1\n', '5\n9 2 7 7 3\n'], '1\n4\n', ['2\n4\n', '1\n0\n', '0\n\n']],
  [
    'a graph',
    ['3 2\n1 2\n3 2\n', '5 4\n1 2\n2 5\n4 3\n1 2\n', '4 1\n4 1\n'],
    '2 1\n1 2\n',
    ['2 2\n1 2\n', '2 1\n1 3\n', '2 1\n1\n'],
  ],
  ['pairs of squares', ['a1 b2\nc3 d4\ne5 f6\ng7 h8\na2 a3\n', 'a1 b2\n'], 'c3 d4\n', ['c3\n', 'c d4\n']],
  ['a string and its length', ['3\nabc\n', '6\nabcabc\n'], '2\nab\n', ['3\nab\n']],
  [
    'several tests',
    ['2\n2\n1 1\n3\n4 5 6\n', '1\n3\n7 7 2\n', '3\n1\n9\n2\n8 1\n1\n3\n'],
    '1\n1\n5\n',
    ['2\n1\n5\n', '1\n2\n5\n'],
  ],
])('the shape of %s', (_, samples, valid, invalid) => {
  const allows = shapeOf(samples);
  expect([valid, ...invalid].map(allows)).toEqual([true, ...invalid.map(() => false)]);
});

test('an opening number that nothing explains forbids every edit', () => {
  const allows = shapeOf(['2\n1\n5 5\n3\n1 2\n3 4\n5 6\n', '1\n5\n1 1\n2 2\n3 3\n4 4\n5 5\n']);
  expect(allows('1\n5\n1 1\n')).toBe(false);
});
