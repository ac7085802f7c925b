import { expect, test, vi } from 'vitest';
import { twice } from './twice';

test('calls twice', () => {
  const spy = vi.fn();
  twice(spy);
  expect(spy).toHaveBeenCalledTimes(2);
});

test.skip('returns the last result', () => expect(twice(() => 7)).toBe(7));
