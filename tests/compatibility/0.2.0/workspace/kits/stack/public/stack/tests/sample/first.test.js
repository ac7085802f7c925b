const { Stack } = require('../stack');

test('starts empty', () => expect(new Stack().size).toBe(0));
