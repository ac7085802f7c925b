import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replayedChoices, seededChoices } from '../../harness/authoring/choices.ts';
import { Random } from '../../harness/authoring/random.ts';

const SEEDED = { seed: 2207, numRuns: 400 };
const SHAPES = ['random', 'path', 'star', 'caterpillar', 'binary', 'deep'];
const seeded = (seed, size) => new Random(seededChoices(seed), size);
const times = (count, draw) => Array.from({ length: count }, draw);
const upTo = (count) => times(count, (_, at) => at + 1);

/** From a seed, from any recording that a shrinker might make, or from a recording and then a seed. */
const recordings = fc.array(fc.oneof(fc.nat(6), fc.maxSafeNat()), { maxLength: 40 });
const randoms = fc.oneof(
  fc.nat().map((seed) => () => seeded(seed)),
  recordings.map((choices) => () => new Random(replayedChoices(choices))),
  fc.tuple(recordings, fc.nat()).map(
    ([choices, seed]) =>
      () =>
        new Random(replayedChoices(choices.slice(0, 3), seededChoices(seed))),
  ),
);
const always = (...args) => {
  const holds = args.pop();
  fc.assert(
    fc.property(randoms, ...args, (make, ...rest) => void holds(make(), ...rest)),
    SEEDED,
  );
};

function depthsFrom(root, edges) {
  const depths = new Map([[root, 0]]);
  for (const [vertex, depth] of depths)
    for (const edge of edges.filter((each) => each.includes(vertex)))
      for (const end of edge) if (!depths.has(end)) depths.set(end, depth + 1);
  return depths;
}
const degrees = (n, edges) => upTo(n).map((vertex) => edges.filter((edge) => edge.includes(vertex)).length);
const spelled = (edges) => edges.map((edge) => edge.toSorted().join('-')).sort();

function expectSimple(n, m, edges) {
  expect([edges.length, new Set(spelled(edges)).size]).toEqual([m, m]);
  expect(edges.filter(([from, to]) => from === to || !upTo(n).includes(from) || !upTo(n).includes(to))).toEqual([]);
}

const vertices = fc.integer({ min: 1, max: 12 });
const options = fc.record({ shape: fc.constantFrom(...SHAPES), shuffled: fc.boolean() }, { requiredKeys: [] });

test('a connected graph is simple and connected, from a tree up to a complete one', () => {
  always(vertices, fc.nat(60), options, (random, n, extra, given) => {
    const m = Math.min(n - 1 + extra, (n * (n - 1)) / 2);
    const edges = random.connectedGraph(n, m, given);
    expectSimple(n, m, edges);
    expect(depthsFrom(1, edges).size).toBe(n);
  });
});

test('a DAG is simple and has no cycle', () => {
  always(vertices, fc.nat(60), options, (random, n, extra, given) => {
    const m = Math.min((given.shape ? n - 1 : 0) + extra, (n * (n - 1)) / 2);
    let edges = random.dag(n, m, given);
    expectSimple(n, m, edges);
    if (given.shape) expect(new Set(edges.map(([, to]) => to)).size).toBe(n - 1);
    for (const _ of upTo(n)) edges = edges.filter(([from]) => edges.some(([, to]) => to === from));
    expect(edges).toEqual([]);
  });
});

test('a tree keeps the shape that was asked for, whatever its choices', () => {
  always(fc.integer({ min: 2, max: 14 }), (random, n) => {
    const most = (shape) => Math.max(...degrees(n, random.tree(n, { shape })));
    expect([most('path') <= 2, most('star'), most('binary') <= 3]).toEqual([true, n - 1, true]);
    const edges = random.tree(n, { shape: 'caterpillar' });
    const spine = edges.filter((edge) => edge.every((end) => degrees(n, edges)[end - 1] > 1));
    expect(Math.max(...degrees(n, spine))).toBeLessThanOrEqual(2);
  });
});

test('an unshuffled tree lists each vertex from 2 up, after a lower parent', () => {
  always(vertices, (random, n) => {
    const edges = random.tree(n, { shuffled: false });
    expect(edges.filter(([parent, child]) => parent < child).map(([, child]) => child)).toEqual(upTo(n).slice(1));
  });
});

test('by default every labelled tree comes, and so does a long path from vertex 1', () => {
  const random = seeded(5);
  expect(new Set(times(6000, () => spelled(random.tree(5)).join())).size).toBe(5 ** 3);
  const depths = times(150, () => Math.max(...depthsFrom(1, random.tree(60)).values()));
  expect([Math.min(...depths), Math.max(...depths)]).toEqual([1, 59]);
});

test("a tree's first choice is its shape, and the simplest shape keeps the tree", () => {
  for (let seed = 0; seed < 30; seed++) {
    const [source, choices] = [seededChoices(seed), []];
    const tree = new Random({ choose: (...args) => choices.at(choices.push(source.choose(...args)) - 1) }).tree(20);
    const withShape = (shape) => new Random(replayedChoices(choices.with(0, SHAPES.indexOf(shape)))).tree(20);
    expect(withShape('random')).toEqual(tree);
    expect(Math.max(...degrees(20, withShape('path')))).toBe(2);
  }
});

test('permutations, partitions and strings are what they say', () => {
  always(fc.integer({ min: 1, max: 12 }), fc.nat(30), fc.integer({ min: -2, max: 3 }), (random, n, spare, min) => {
    const parts = random.partition(n * min + spare, n, min);
    expect([parts.length, parts.reduce((a, b) => a + b), Math.min(...parts) >= min]).toEqual([
      n,
      n * min + spare,
      true,
    ]);
    expect(random.permutation(n).sort((a, b) => a - b)).toEqual(upTo(n));
    expect(random.string(n, 'a😀')).toMatch(new RegExp(`^[a😀]{${n}}$`, 'u'));
  });
});

test('a bigint and a float stay in their range', () => {
  always(
    fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }),
    fc.bigInt({ min: 0n, max: 10n ** 31n }),
    (random, min, width) => {
      const value = random.bigint(min, min + width);
      expect([typeof value, value >= min, value <= min + width]).toEqual(['bigint', true, true]);
    },
  );
  always(fc.integer({ min: -9000, max: 9000 }), fc.integer({ min: 10, max: 9000 }), (random, low, width) => {
    const value = random.float(low / 1000, (low + width) / 1000, 2);
    expect([value >= low / 1000, value <= (low + width) / 1000]).toEqual([true, true]);
    expect(String(value)).toMatch(/^-?\d+(\.\d\d?)?$/);
  });
});

test.each([
  ['permutation', (random) => random.permutation(3).join()],
  ['partition', (random) => random.partition(5, 3).join()],
  ['bigint', (random) => random.bigint(-2, 3)],
  [
    'a wide bigint, by its top',
    (random) => (random.bigint(-2e18, 4n * 10n ** 18n - 1n) + 2n * 10n ** 18n) / 10n ** 18n,
  ],
  ['a wide int, by its remainder', (random) => random.int(1, 1e18) % 6n],
  ['float', (random) => random.float(0.8, 1.3, 1)],
  ['float, by its whole part', (random) => Math.floor(random.float(-2, 3.99, 2))],
])('%s gives its six outcomes about equally often', (_, draw) => {
  const random = seeded(7);
  const draws = times(6000, () => draw(random));
  const counts = [...new Set(draws)].map((outcome) => draws.filter((each) => each === outcome).length);
  expect(counts.map((count) => Math.abs(count - 1000) < 120)).toEqual(times(6, () => true));
});

test('the highest choices give a 64-bit bound exactly, and never pass one that was rounded', () => {
  const highest = new Random({ choose: (bound) => bound - 1 });
  expect(`${highest.int(1, 1e18)} ${highest.int(1, 1e23)}`).toBe(`1${'0'.repeat(18)} 1${'0'.repeat(23)}`);
  expect(highest.int(0, 2n ** 63n - 1n)).toBe(9223372036854775807n);
  expect(highest.int(0, 2 ** 63 - 1)).toBeLessThan(2n ** 63n);
  expect(highest.int(-9e15, 9e15)).toBe(-9e15);
  expect(new Set(times(50, (_, seed) => seeded(seed, 1).count(1, 1e18)))).toEqual(new Set([1n, 2n]));
});

test('the structures of a seed never change, since stored cases rest on them', () => {
  const random = seeded(1);
  const graphs = [...SHAPES.map((shape) => random.tree(6, { shape })), random.connectedGraph(4, 5), random.dag(4, 3)];
  const others = [
    random.permutation(5),
    random.partition(20, 3),
    random.string(5),
    random.float(-9, 9),
    random.int(1, 1e18),
  ];
  expect([...graphs.map((edges) => edges.join(' ')), ...others.map(String)]).toMatchInlineSnapshot(`
    [
      "2,6 5,3 2,4 2,3 2,1",
      "1,5 4,2 3,5 4,3 6,1",
      "4,5 3,5 2,5 1,5 5,6",
      "4,5 2,6 1,4 4,6 3,6",
      "6,5 2,1 1,3 3,5 4,5",
      "4,6 6,1 5,3 2,4 6,3",
      "1,2 1,3 2,4 2,3 1,4",
      "2,3 2,4 4,3",
      "4,5,3,2,1",
      "3,2,15",
      "fldft",
      "-5.86075",
      "110456285459893935",
    ]
  `);
});

test('the work grows with the size: 200,000 items take a choice or two each', () => {
  const [source, n] = [seededChoices(1), 200_000];
  let choices = 0;
  const random = new Random({ choose: (...args) => ++choices && source.choose(...args) });
  const made = [
    random.tree(n + 1),
    random.dag(633, n),
    random.permutation(n),
    random.partition(n, n),
    random.string(n),
  ];
  expect(made.map(({ length }) => length)).toEqual(times(5, () => n));
  expect(choices).toBeLessThan(6 * n + 10);
});

test.each([
  [(random) => random.tree(0), 'the number of vertices must be a whole number from 1 to 10000000, not 0'],
  [(random) => random.tree(1e9), 'from 1 to 10000000, not 1000000000'],
  [(random) => random.tree(5, { shape: 'line' }), 'one of random, path, star, caterpillar, binary, deep, not "line"'],
  [(random) => random.tree(5, 'path'), 'the options are { shape, shuffled }, not "path"'],
  [(random) => random.tree(5, { shuffle: false }), 'the options are { shape, shuffled }, not {"shuffle":false}'],
  [(random) => random.connectedGraph(4, 2), 'edges among 4 vertices must be a whole number from 3 to 6, not 2'],
  [(random) => random.dag(4, 7), 'edges among 4 vertices must be a whole number from 0 to 6, not 7'],
  [(random) => random.permutation(2.5), 'the number of items must be a whole number from 0 to 10000000, not 2.5'],
  [(random) => random.partition(3, 4), '4 parts of at least 1 cannot add up to 3'],
  [(random) => random.partition(3, 0), 'the number of parts must be a whole number from 1'],
  [(random) => random.partition(1e18, 2), 'a partition takes whole numbers below 2 ** 53'],
  [(random) => random.string(3, ''), 'the alphabet is empty'],
  [(random) => random.float(0.11, 0.19, 1), 'no number from 0.11 to 0.19 has only 1 decimals'],
  [(random) => random.float(0, 1e12), 'cannot hold 6 decimals all the way from 0 to 1000000000000; ask for fewer'],
  [(random) => random.bigint(2n, 1n), '2 to 1 is not a range of whole numbers'],
  [(random) => random.int(2 ** 60, 2 ** 60 + 1), 'may have been rounded; write bigints'],
])('an impossible request says why: %s', (request, message) => {
  expect(() => request(seeded(1))).toThrow(message);
});
