import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { filesUnder } from '../support/workspace.ts';

const READ_TREE = `const [n, ...parents] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
  const depths = [0, 0];
  for (const parent of parents) depths.push(depths[parent] + 1);\n`;
const QUICK = `${READ_TREE}console.log(depths.reduce((sum, depth) => sum + depth));`;
/** Costs n × depth. */
const WALKING = `${READ_TREE}let sum = 0;
  for (let start = 1; start <= n; start++) for (let at = start; at > 1; at = parents[at - 2]) sum++;
  console.log(sum);`;

const generatorOf = (most, parent) => `import { defineGenerator } from 'tiltyard/authoring';
  export default defineGenerator({ cases: {}, random: (random) => {
    const [shape, n] = [random.int(0, 3), random.count(2, ${most})];
    return n + '\\n' + Array.from({ length: n - 1 }, (_, at) => ${parent}).join(' ') + '\\n';
  } });`;
const ANY_PARENT = 'random.int(1, at + 1)';
/** A random tree, a star, a path or a binary tree. */
const SHAPES = `[() => ${ANY_PARENT}, () => 1, () => at + 1, () => (at + 2) >> 1][shape]()`;
const pathOf = (n) => `${n}\n${Array.from({ length: n - 1 }, (_, at) => at + 1).join(' ')}\n`;
const search = (folder, ...flags) =>
  tiltyardJson(folder, ['stress', 'mine.js', '--generator', 'gen.ts', '--seed', '1', ...flags]);

test.each([
  ['picks a shape', SHAPES],
  ['picks each parent', ANY_PARENT],
])('a path is found, and saved with its answer, where the generator %s', async (_, parent) => {
  const folder = folderWith({ 'mine.js': WALKING, 'quick.js': QUICK, 'gen.ts': generatorOf(15_000, parent) });
  const flags = ['--slowest', '--runs', '14', '--against', 'quick.js', '--save', '--time-limit', '20'];
  const { report, exitCode } = await search(folder, ...flags);
  expect([exitCode, report.counterexample, report.slowest.verdict]).toEqual([0, null, 'AC']);
  expect(report.slowest.input === pathOf(15_000)).toBe(true);
  expect(filesUnder(folder)[report.saved.replace(/in$/, 'out')]).toBe(`${(15_000 * 14_999) / 2}\n`);
});

test('an input that breaks the limit is given at full size, and needs no reference', async () => {
  const folder = folderWith({ 'mine.js': WALKING, 'gen.ts': generatorOf(100_000, ANY_PARENT) });
  const { report, exitCode } = await search(folder, '--slowest', '--runs', '6', '--time-limit', '1');
  expect([exitCode, report.slowest.verdict, report.slowest.input === pathOf(100_000)]).toEqual([1, 'TLE', true]);
});

test('--most-memory goes by memory', async () => {
  const hoarding = `${READ_TREE}console.log(Buffer.alloc(Math.max(...depths) * 50_000, 1).length);`;
  const folder = folderWith({ 'mine.js': hoarding, 'gen.ts': generatorOf(2000, ANY_PARENT) });
  const { slowest } = (await search(folder, '--most-memory', '--runs', '6')).report;
  expect([slowest.measure, slowest.input === pathOf(2000)]).toEqual(['memory', true]);
  expect(slowest.memoryKiB).toBeGreaterThan(slowest.first.memoryKiB + 50_000);
});

test('a generator whose choices are hidden has its seeds tried, and an input is kept when it cannot be saved', async () => {
  const folder = folderWith({ 'mine.js': QUICK, 'crash.js': 'throw 1', 'gen.sh': 'echo 3 1 $(($1 % 2 + 1))' });
  const flags = ['--generator', 'gen.sh', '--against', 'crash.js', '--slowest', '--runs', '3', '--save'];
  const { stdout, exitCode } = await tiltyard(folder, ['stress', 'mine.js', ...flags]);
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/the worst of 3 inputs.*Only seeds were tried.*Not stored.*crash\.js/s);
  expect(filesUnder(folder)[stdout.match(/reports\/\S+\.txt/)[0]]).toMatch(/^3 1 [12]\n$/);
});

test('the slowest input is no case of the folder that its report lies in', async () => {
  const files = { 'mine.js': 'console.log(1)', 'gen.sh': 'echo 3', '1.in': '3\n', '1.out': '1\n' };
  const folder = folderWith(files);
  await tiltyard(folder, ['stress', 'mine.js', '--generator', 'gen.sh', '--slowest', '--runs', '1']);
  expect(Object.entries(filesUnder(join(folder, 'reports'))).map(([, text]) => text)).toContain('3\n');
  const { stdout } = await tiltyard(folder, ['run', '.', 'mine.js', '--json']);
  expect(JSON.parse(stdout).results).toMatchObject([{ verdict: 'AC', cases: [{ name: '1' }] }]);
});
