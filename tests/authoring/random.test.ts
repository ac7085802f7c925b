import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededChoices } from '../../harness/authoring/choices.ts';
import { Random } from '../../harness/authoring/random.ts';

const SEEDED = { seed: 1178, numRuns: 500 };
const seeded = (seed, size) => new Random(seededChoices(seed), size);
const times = (count, draw) => Array.from({ length: count }, draw);

test('the numbers of a seed never change, since stored cases rest on them', () => {
  const random = seeded(1);
  expect([random.int(0, 2 ** 40), random.pick('abcdefgh'), random.shuffle('abcde').join('')]).toMatchInlineSnapshot(`
    [
      839545036172,
      "b",
      "baecd",
    ]
  `);
});

test('int stays in its range, however wide', () => {
  const holds = (seed, min, width) => {
    const value = seeded(seed).int(min, min + width);
    return Number.isInteger(value) && value >= min && value <= min + width;
  };
  fc.assert(fc.property(fc.nat(), fc.integer(), fc.oneof(fc.nat(3), fc.constant(2 ** 52)), holds), SEEDED);
});

test.each([
  ['int', (random) => random.int(-2, 3)],
  ['shuffle', (random) => random.shuffle('abc').join('')],
  ['sample', (random) => random.sample('abc', 2).join('')],
])('%s gives its six outcomes about equally often', (_, draw) => {
  const random = seeded(7);
  const draws = times(6000, () => draw(random));
  const counts = [...new Set(draws)].map((outcome) => draws.filter((each) => each === outcome).length);
  expect(counts.map((count) => Math.abs(count - 1000) < 120)).toEqual(times(6, () => true));
});

test('sample takes each item at most once', () => {
  const holds = (seed, count, spare) => {
    const items = times(count + spare, (_, index) => index);
    const taken = seeded(seed).sample(items, count);
    return new Set(taken).size === count && taken.every((item) => items.includes(item));
  };
  fc.assert(fc.property(fc.nat(), fc.nat(30), fc.nat(3), holds), SEEDED);
});

test('chance follows its probability', () => {
  const random = seeded(3);
  const share = (probability) => times(4000, () => random.chance(probability)).filter(Boolean).length / 4000;
  expect([share(0), share(1)]).toEqual([0, 1]);
  expect(share(0.25)).toBeCloseTo(0.25, 1);
});

test('count keeps near its minimum at a small size, and uses the whole range otherwise', () => {
  const countsOf = (random) => [...new Set(times(200, () => random.count(1, 5)))].sort();
  expect(countsOf(seeded(1, 1))).toEqual([1, 2]);
  expect(countsOf(seeded(1))).toEqual([1, 2, 3, 4, 5]);
});

test('an impossible request throws', () => {
  const random = seeded(1);
  const requests = [
    () => random.int(2, 1),
    () => random.int(0, 0.5),
    () => random.pick([]),
    () => random.sample('a', 2),
  ];
  for (const request of requests) expect(request).toThrow(RangeError);
});
