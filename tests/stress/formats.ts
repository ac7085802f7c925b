// Input formats, each with a maker and a strict reader. `read` throws on an invalid input, and gives what a bug would
// look at. `least` is the fewest items with which `fails` can hold.
const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const linesOf = (rows) => rows.map((row) => `${[row].flat().join(' ')}\n`).join('');

function check(isTrue) {
  if (!isTrue) throw new Error('invalid');
}

export function readAll(text, read) {
  const rows = text.split('\n').map((line) => line.split(' ').filter(Boolean));
  const ints = (count, least, most) => {
    const row = rows.shift().map(Number);
    check(row.length === count && row.every((value) => value >= least && value <= most));
    return row;
  };
  const found = read({ ints, word: () => rows.shift().join(' ') });
  check(rows.length === 1 && rows[0].length === 0);
  return found;
}

function edgesOf(random, size, base, extra = 0) {
  const names = random.shuffle(upTo(size).map((at) => at + base));
  const pairs = upTo(size - 1).map((at) => [random.int(Math.max(0, at - 5), at), at + 1]);
  for (let more = 0; more < extra; more++) pairs.push(random.sample(upTo(size), 2).sort((a, b) => a - b));
  return random.shuffle([...new Map(pairs.map((pair) => [pair.join(), pair.map((at) => names[at])])).values()]);
}

/** Connected, and with no loop or repeated edge. */
function graphOf(size, edges, base) {
  const around = upTo(size).map(() => new Set());
  for (const [from, to] of edges.map((edge) => edge.map((name) => name - base))) {
    check(from !== to && !around[from].has(to));
    around[from].add(to);
    around[to].add(from);
  }
  const reached = new Set([0]);
  for (const vertex of reached) for (const next of around[vertex]) reached.add(next);
  check(reached.size === size);
  return { size, edges, hasFork: around.some((each) => each.size > 2) };
}

const tree = (base) => ({
  make: (random, size) => linesOf([size, ...edgesOf(random, size, base)]),
  read: ({ ints }) => {
    const [size] = ints(1, 1, 1e6);
    return graphOf(
      size,
      upTo(size - 1).map(() => ints(2, base, size - 1 + base)),
      base,
    );
  },
  fails: ({ hasFork }) => hasFork,
  least: 4,
});

const parents = (base, isOneLine) => ({
  ...tree(base),
  make: (random, size) => {
    const above = upTo(size - 1).map((at) => base + random.int(Math.max(0, at - 5), at));
    return linesOf([size, ...(isOneLine ? [above] : above)]);
  },
  read: ({ ints }) => {
    const [size] = ints(1, 2, 1e6);
    const above = isOneLine ? ints(size - 1, base, size) : upTo(size - 1).flatMap(() => ints(1, base, size));
    check(above.every((parent, at) => parent <= at + base));
    return graphOf(
      size,
      above.map((parent, at) => [parent, at + 1 + base]),
      base,
    );
  },
});

/** Each of several tests opens with a string, and does not say how long it is. */
const strings = (alphabet) => ({
  make: (random, size) => {
    const range = () => [random.int(1, size), random.int(1, size)].sort((a, b) => a - b);
    return linesOf([3, ...upTo(3).flatMap(() => [random.string(size, alphabet), 9, ...upTo(9).map(range)])]);
  },
  read: ({ ints, word }) => {
    const tests = upTo(ints(1, 1, 9)[0]).map(() => {
      const text = word();
      const ranges = upTo(ints(1, 1, 99)[0]).map(() => ints(2, 1, text.length));
      check(ranges.every(([from, to]) => from <= to));
      return { text, parts: ranges.map(([from, to]) => text.slice(from - 1, to)) };
    });
    return { size: tests.map(({ text }) => text).join('').length, tests };
  },
  fails: ({ tests }) => tests.filter(({ parts }) => parts.some((part) => part[0] > part.at(-1))).length > 1,
  least: 4,
});

export const FORMATS = {
  'several strings with ranges': strings('abc'),
  'several binary strings with ranges': strings('01'),
  'a tree from 1': tree(1),
  'a tree from 0': tree(0),
  'parents on one line': parents(1, true),
  'parents from 0, a line each': parents(0, false),
  'a tree with values and queries': {
    make: (random, size) => {
      const queries = upTo(size).map(() => [random.int(1, 2), random.int(1, size), random.int(1, size)]);
      return linesOf([[size, size], upTo(size).map(() => random.int(1, 9)), ...edgesOf(random, size, 1), ...queries]);
    },
    read: ({ ints }) => {
      const [size, count] = ints(2, 1, 1e6);
      ints(size, 1, 9);
      const graph = graphOf(
        size,
        upTo(size - 1).map(() => ints(2, 1, size)),
        1,
      );
      const queries = upTo(count).map(() => ints(3, 1, Math.max(2, size)));
      check(queries.every(([kind]) => kind <= 2));
      return { ...graph, queries };
    },
    fails: ({ hasFork, queries }) => hasFork && queries.some(([kind, from, to]) => kind === 2 && from !== to),
    least: 4,
  },
  'a weighted graph with a source': {
    make: (random, size) => {
      const edges = edgesOf(random, size, 1, size).map((edge) => [...edge, random.int(1, 9)]);
      return linesOf([[size, edges.length, random.int(1, size)], ...edges]);
    },
    read: ({ ints }) => {
      const [size, count, source] = ints(3, 1, 1e6);
      check(source <= size);
      return graphOf(
        size,
        upTo(count).map(() => ints(3, 1, 1e6)),
        1,
      );
    },
    fails: ({ size, edges }) => edges.length >= size && edges.some(([, , weight]) => weight === 9),
    least: 3,
  },
  'several trees': {
    make: (random, size) =>
      `5\n${upTo(5)
        .map(() => tree(1).make(random, size))
        .join('')}`,
    read: (reader) => {
      const trees = upTo(reader.ints(1, 1, 9)[0]).map(() => tree(1).read(reader));
      return { size: trees.reduce((sum, { size }) => sum + size, 0), trees };
    },
    fails: ({ trees }) => trees.filter(({ hasFork }) => hasFork).length > 1,
    least: 8,
  },
  'a string with ranges': {
    make: (random, size) => {
      const ranges = upTo(size).map(() => [random.int(1, size), random.int(1, size)].sort((a, b) => a - b));
      return linesOf([
        size,
        upTo(size)
          .map(() => random.pick('abc'))
          .join(''),
        size,
        ...ranges,
      ]);
    },
    read: ({ ints, word }) => {
      const [[size], text] = [ints(1, 1, 1e6), word()];
      const ranges = upTo(ints(1, 1, 1e6)[0]).map(() => ints(2, 1, size));
      check(text.length === size && ranges.every(([from, to]) => from <= to));
      return { size, parts: ranges.map(([from, to]) => text.slice(from - 1, to)) };
    },
    fails: ({ parts }) => parts.some((part) => /^c.*b$/.test(part)),
    least: 2,
  },
  'a string of no stated length, with ranges from 0': {
    make: (random, size) => {
      const ranges = upTo(size).map(() => [random.int(0, size - 1), random.int(0, size - 1)].sort((a, b) => a - b));
      return linesOf([
        upTo(size)
          .map(() => random.pick('abc'))
          .join(''),
        size,
        ...ranges,
      ]);
    },
    read: ({ ints, word }) => {
      const text = word();
      const ranges = upTo(ints(1, 1, 1e6)[0]).map(() => ints(2, 0, text.length - 1));
      check(ranges.every(([from, to]) => from <= to));
      return { size: text.length, parts: ranges.map(([from, to]) => text.slice(from, to + 1)) };
    },
    fails: ({ parts }) => parts.some((part) => /^c.*b$/.test(part)),
    least: 2,
  },
  'a permutation': {
    make: (random, size) => linesOf([size, random.shuffle(upTo(size).map((at) => at + 1))]),
    read: ({ ints }) => {
      const [size] = ints(1, 1, 1e6);
      const values = ints(size, 1, size);
      check(new Set(values).size === size);
      return { size, values };
    },
    fails: ({ values }) => values.some((value, at) => values[value - 1] !== at + 1),
    least: 3,
  },
  'a grid': {
    make: (random, size) =>
      linesOf([
        [size, size],
        ...upTo(size).map(() =>
          upTo(size)
            .map(() => random.pick('.#'))
            .join(''),
        ),
      ]),
    read: ({ ints, word }) => {
      const [height, width] = ints(2, 1, 1e6);
      const rows = upTo(height).map(word);
      check(rows.every((row) => row.length === width));
      return { size: height * width, rows };
    },
    fails: ({ rows }) => rows.slice(1).some((row) => row.includes('#.')),
    least: 4,
  },
};
