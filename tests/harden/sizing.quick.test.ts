import { expect, test } from 'vitest';
import { scaledDown } from '../../harness/harden/sizing.ts';

test.each([
  ['20000 19999 {seed}', '40 39 {seed}'],
  ['100000 200000', '20 40'],
  ['2e5 1000000000', '40 1000000000'],
  ['--n=20000 -k 5', '--n=40 -k 5'],
  ['20000 1000', '40 40'],
])('at size 40, %s becomes %s', (args, scaled) => {
  expect(scaledDown(args.split(' '), 40, 400_000).join(' ')).toBe(scaled);
});
