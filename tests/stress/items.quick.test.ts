import { expect, test } from 'vitest';
import { seededChoices } from '../../harness/authoring/choices.ts';
import { Random } from '../../harness/authoring/random.ts';
import { withFewerItems } from '../../harness/stress/shrink/items.ts';
import { FORMATS, readAll } from './formats.ts';

test.each(Object.keys(FORMATS))('removing and renumbering takes %s to its least size', (name) => {
  const { make, read, fails, least } = FORMATS[name];
  const isFailing = (input) => {
    try {
      return fails(readAll(input, read));
    } catch {
      return false;
    }
  };
  const inputs = [1, 2, 3, 4, 5].map((seed) => make(new Random(seededChoices(seed)), 5 * seed + 10));
  const sizes = inputs.filter(isFailing).map((input) => {
    let best = input;
    for (let before = ''; before !== best; ) {
      before = best;
      for (const edit of withFewerItems(before)) {
        if (edit.length < best.length && isFailing(edit)) best = edit;
        if (best !== before) break;
      }
    }
    return readAll(best, read).size;
  });
  expect(sizes.length).toBeGreaterThan(3);
  expect(sizes).toEqual(sizes.map(() => least));
});

test.each(['', '\n', '0\n', '-3\n', 'x\n\n\n', '1 1 1 1 1 1\n'.repeat(40), '99999999999 2\n1 2\n'])(
  'any text has a bounded number of edits: %j',
  (text) => expect([...withFewerItems(text)].length).toBeLessThan(20_000),
);
