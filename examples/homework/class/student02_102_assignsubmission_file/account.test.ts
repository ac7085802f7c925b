import { expect, test } from 'vitest';
import { Account } from './account';

test('the whole balance can be taken', () => {
  const account = new Account();
  account.deposit(5);
  account.withdraw(5);
  expect(account.balance).toBe(0);
});

test('nothing is no amount', () => {
  expect(() => new Account().deposit(0)).toThrow(RangeError);
});
