import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyardJson, writeFiles } from '../support/cli.ts';
import { has } from '../support/tools.ts';
import { GENERATOR, GROUPS } from './support.ts';

const REFERENCES = [
  [
    'gcc',
    'reference.c',
    '#include <stdio.h>\nint main(void) {\n  int n, best = 0, x;\n  scanf("%d", &n);\n  for (int i = 0; i < n; i++) { scanf("%d", &x); if (x > best) best = x; }\n  printf("%d\\n", best);\n}\n',
  ],
  [
    'python3',
    'reference.py',
    'n = int(input())  # é😀\nvalues = list(map(int, input().split()))\nbest = 0\nfor i in range(n):\n    if values[i] > best: best = values[i]\nprint(best)\n',
  ],
  [
    'javac',
    'Reference.java',
    'public class Reference { public static void main(String[] args) {\n  var in = new java.util.Scanner(System.in);\n  int n = in.nextInt(), best = 0;\n  for (int i = 0; i < n; i++) best = Math.max(best, in.nextInt());\n  System.out.println(best);\n} }\n',
  ],
];

for (const [tool, name, code] of REFERENCES)
  test.runIf(has(tool))(`a loop that stops one short is found in ${name}`, async () => {
    const folder = folderWith({
      'max/problem.yaml': GROUPS,
      [`max/${name}`]: code,
      'max/generator.ts': GENERATOR,
      'max/testcases/main/1.in': '3\n9 2 4\n',
      'max/testcases/main/1.out': '9\n',
    });
    const { report } = await tiltyardJson(folder, ['harden', './max', '--save', '--runs', '20']);
    expect(report.escapes.map(({ mutation }) => mutation?.after).join('\n')).toMatch(/n\)? - 1/);
    expect(report.mutants).toMatchObject({ untried: 0 });
    expect(report.mutants.caught).toBeGreaterThan(2);
  });

const SUM = `#include <bits/stdc++.h>
int main() {
  int n;
  scanf("%d", &n);
  std::vector<int> values(n);
  for (int &x : values) scanf("%d", &x);
  long long sum = 0;
  for (int i = 0; i < n; i++) sum += values[i];
  printf("%lld\\n", (long long)sum);
}
`;
const RAND = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  srand(atoi(argv[argc - 1]));
  int n = argc > 2 ? atoi(argv[1]) : rand() % 100000 + 1;
  printf("%d\\n", n);
  while (n--) printf("%d%c", rand() % 200001 - 100000, n ? ' ' : '\\n');
}
`;
const wrongIf = (test) => `const [n, ...all] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
const sum = all.reduce((a, b) => a + b);\nconsole.log(${test} ? 'wrong' : sum);`;

test.runIf(has('g++'))(
  'from no cases and a plain generator, it makes the extremes that chance never would',
  async () => {
    const folder = folderWith({
      'sum/problem.yaml': '',
      'sum/reference.cpp': SUM,
      'sum/generator.c': RAND,
      'overflow.js': wrongIf('Math.abs(sum) > 2 ** 31'),
      'single.js': wrongIf('n === 1'),
      'sorted.js': wrongIf('n === 100000 && all.every((x, at) => !(x < all[at - 1])) && all[0] < all[n - 1]'),
      'right.js': wrongIf('false'),
    });
    const { report } = await tiltyardJson(folder, ['harden', './sum', '--save']);
    expect(report.escapes.map(({ mutation }) => mutation.after)).toContain('int sum = 0;');
    const run = await tiltyardJson(folder, ['run', './sum', 'overflow.js', 'single.js', 'sorted.js', 'right.js']);
    expect(run.report.results.map(({ verdict }) => verdict)).toEqual(['WA', 'WA', 'WA', 'AC']);
    expect((await tiltyardJson(folder, ['harden', './sum', '--save'])).report).toMatchObject({
      escapes: [],
      saved: [],
    });
  },
);

const GROUPED = 'groups: [{ name: small, points: 30 }, { name: large, points: 70 }]\n';
const VALIDATOR = `import { defineValidator } from 'tiltyard/authoring';
export default defineValidator((input, { group }) => {
  const n = input.int(1, group === 'small' ? 5 : 100000);
  input.newline();
  input.ints(n, -100000, 100000);
  input.newline();
});`;

test.runIf(has('g++')).each([
  ['validator', { 'sum/problem.yaml': GROUPED, 'sum/validator.ts': VALIDATOR }],
  [
    'plan',
    { 'sum/problem.yaml': `${GROUPED}plan:\n  small/: generator.c 5 {seed}\n  large/: generator.c 50000 {seed}\n` },
  ],
])('each group is hardened within the limits that its %s gives', async (_, files) => {
  const zeros = { 'sum/testcases/small/0.in': '2\n0 0\n', 'sum/testcases/small/0.out': '0\n' };
  const folder = folderWith({ 'sum/reference.cpp': SUM, 'sum/generator.c': RAND, ...zeros, ...files });
  const { report } = await tiltyardJson(folder, ['harden', './sum', '--save']);
  const sizes = report.saved
    .filter((file) => file.includes('/small/'))
    .map((file) => Number.parseInt(readFileSync(join(folder, file), 'utf8'), 10));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(5);
  writeFiles(folder, { 'short.cpp': SUM.replace('i < n;', 'i < n - 1;') });
  expect((await tiltyardJson(folder, ['run', './sum', 'short.cpp'])).report.results[0].score).toBe(0);
});

const EDGES = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  srand(atoi(argv[1]));
  int n = rand() % 20 + 2, a = rand() % n;
  printf("%d %d\\n", a, (a + 1 + rand() % (n - 1)) % n);
}
`;
const WITH_MACROS = `#include <stdio.h>
#define WIDE long long
#define rep(i, n) for (int i = 0; i < (n); i++)
int main(void) {
  WIDE sum = 0;
  int x;
  rep(i, 1 + 1) { scanf("%d", &x); rep(j, 3) sum += x * 2; }
  printf("%d\\n", (int)sum);
}
`;

test.runIf(has('gcc'))(
  'edited draws keep what the generator ensures, and macros do not stop the shared build',
  async () => {
    const folder = folderWith({
      'p/problem.yaml': '',
      'p/reference.c': WITH_MACROS,
      'p/generator.c': EDGES,
      'p/validator.ts': `import { defineValidator } from 'tiltyard/authoring';
export default defineValidator((input) => { input.int(0, 21); input.space(); input.int(0, 21); input.newline(); });`,
    });
    const { report } = await tiltyardJson(folder, ['harden', './p', '--save']);
    const pairs = report.saved.map((file) => readFileSync(join(folder, file), 'utf8').trim().split(' '));
    expect([pairs.length > 0, pairs.filter(([a, b]) => a === b), report.notices]).toEqual([true, [], []]);
    expect(report.undistinguished.map(({ after }) => after)).toContain('#define WIDE int');
  },
);

test.runIf(has('g++'))('with no validator, an input is saved only in the group that the plan made it for', async () => {
  const plan = 'plan:\n  large/: generator.c 20000 {seed}\n  small/1: generator.c 5 1\n';
  const groups = 'groups: [{ name: large, points: 70 }, { name: small, points: 30 }]\n';
  const folder = folderWith({
    'sum/reference.cpp': SUM,
    'sum/generator.c': RAND,
    'sum/problem.yaml': groups + plan,
    'mine.cpp': SUM,
  });
  await tiltyardJson(folder, ['generate', './sum']);
  const hardened = await tiltyardJson(folder, ['harden', './sum', '--save']);
  const slowest = await tiltyardJson(folder, ['stress', './sum', 'mine.cpp', '--slowest', '--save', '--runs', '2']);
  expect([...hardened.report.saved, slowest.report.saved].filter((file) => !file.includes('/large/'))).toEqual([]);
  expect(hardened.stderr).toContain('no line with {seed} for small');
});

const ROADS = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  srand(atoi(argv[2]));
  printf("%d\\n", 2 * n);
  for (int i = 0; i < 2 * n; i++) {
    int from = rand() % n, to = rand() % n, toll = rand() % 2000001 - 1000000;
    printf("%d %d %d\\n", from, to, toll);
  }
}
`;

test.runIf(has('gcc'))(
  'with a validator, a size in the plan is also tried smaller, and like lines count once',
  async () => {
    const folder = folderWith({
      'p/problem.yaml': `plan:\n${[1, 2, 3].map((n) => `  all/${n}: generator.c 5000 {seed}\n`).join('')}`,
      'p/generator.c': ROADS,
      'p/validator.ts': `import { defineValidator } from 'tiltyard/authoring';
      export default defineValidator((input) => { input.int(4, 10000); input.match(/[^]*/y, 'the roads'); });`,
      'p/reference.c': `#include <stdio.h>
      int main(void) { long long n, sum = 0; while (scanf("%lld", &n) == 1) sum += n; printf("%lld\\n", sum); }`,
    });
    const { report } = await tiltyardJson(folder, ['harden', './p', '--save', '--runs', '10']);
    const sizes = report.saved
      .filter((file) => file.endsWith('.in'))
      .map((file) => Number.parseInt(readFileSync(join(folder, file), 'utf8'), 10));
    expect(sizes).toEqual(expect.arrayContaining([4, 10, 80, 1200]));
    expect(sizes).not.toContain(2);
    expect(sizes.filter((size) => size === 10_000).length).toBeGreaterThan(14);
  },
);

/** Hardens a problem whose group `exact` has 10,000 roads. `most` is the validator's limit, as code. */
async function hardenExact(otherLines, most) {
  const folder = folderWith({
    'p/problem.yaml': `plan:\n${otherLines}  exact/1: generator.c 5000 {seed}\n  large/1: generator.c 6000 {seed}\n`,
    'p/generator.c': ROADS,
    'p/validator.ts': `import { defineValidator } from 'tiltyard/authoring';
      export default defineValidator((input, { group }) => { input.int(2, ${most}); input.match(/[^]*/y, 'the roads'); });`,
    'p/reference.c': '#include <stdio.h>\nint main(void) { int m; scanf("%d", &m); printf("%d\\n", m + 1); }\n',
  });
  await tiltyardJson(folder, ['generate', './p']);
  const { report } = await tiltyardJson(folder, ['harden', './p', '--save', '--runs', '10']);
  const sizes = report.saved
    .filter((file) => file.includes('exact'))
    .map((file) => Number.parseInt(readFileSync(join(folder, file), 'utf8'), 10));
  return { report, sizes };
}

test.runIf(has('gcc'))('a group whose limits only the plan knows gets no input from other arguments', async () => {
  const { report, sizes } = await hardenExact('', '12000');
  expect([...new Set(sizes)]).toEqual([10_000]);
  expect(report.notices.join()).toContain('There were no small inputs');
});

test.runIf(has('gcc'))(
  'a validator that knows only the small group does not open the others to any input',
  async () => {
    const { sizes } = await hardenExact('  small/1: generator.c 4 {seed}\n', "group === 'small' ? 10 : 12000");
    expect([...new Set(sizes)]).toEqual([10_000]);
  },
);

test.runIf(has('gcc'))('a generator whose size is an argument still gives a path, and zeros', async () => {
  const folder = folderWith({
    'p/problem.yaml': 'plan:\n  small/1: generator.c 4 {seed}\n  small/2: generator.c 5000 {seed}\n',
    'p/generator.c': ROADS,
    'p/reference.c': '#include <stdio.h>\nint main(void) { int m; scanf("%d", &m); printf("%d\\n", m); }\n',
  });
  const { report } = await tiltyardJson(folder, ['harden', './p', '--save', '--runs', '10']);
  const graphs = report.saved
    .filter((file) => file.endsWith('.in'))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim().split('\n').slice(1))
    .filter((lines) => lines.length === 10_000)
    .map((lines) => lines.map((line) => line.split(' ').map(Number)));
  const isPath = (roads) => roads.every(([from, to]) => to === from + 1) && roads.at(-1)[1] > 4990;
  expect([graphs.some(isPath), graphs.some((roads) => roads.every(([, , toll]) => toll === 0))]).toEqual([true, true]);
});
