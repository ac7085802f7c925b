const { Stack } = require('./stack');

describe('pop', () => {
  it('gives the last value', () => {
    const stack = new Stack();
    stack.push('a');
    stack.push('b');
    expect(stack.pop()).toBe('b');
  });
  it('refuses an empty stack', () => expect(() => new Stack().pop()).toThrow(RangeError));
});
