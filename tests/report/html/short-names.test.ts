import { expect, test } from 'vitest';
import { shortNames } from '../../../harness/report/html/short-names.ts';

test('a test goes by its title, and by the blocks around it only where titles repeat', () => {
  const expected = {
    'sample/1': 'sample/1',
    'secret/1': 'secret/1',
    'tests/a.test.ts > Stack > pops': 'pops',
    'tests/a.test.ts > Stack > is empty': 'Stack > is empty',
    'tests/a.test.ts > Queue > is empty': 'tests/a.test.ts > Queue > is empty',
    'tests/b.test.ts > Queue > is empty': 'tests/b.test.ts > Queue > is empty',
  };
  expect(Object.fromEntries(shortNames(Object.keys(expected)))).toEqual(expected);
});
