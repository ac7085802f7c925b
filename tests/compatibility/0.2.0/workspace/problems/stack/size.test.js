const { Stack } = require('./stack');

test.each([1, 2])('counts to %d', (count) => {
  const stack = new Stack();
  for (let at = 0; at < count; at++) stack.push(at);
  expect(stack.size).toBe(count);
});
