import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openHarness } from '../../harness/index.ts';
import { folderWith, writeFiles } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';

const SETTINGS = 'limits: { time: 30 }\ngroups: [{ name: a, points: 40 }, { name: b, points: 60 }]\n';
const PROBLEM = {
  'p/problem.yaml': SETTINGS,
  'p/checker.ts': 'export default ({ output, answer }) => output.trim() === answer.trim() || "No.";',
  'p/testcases/a/1.in': '1',
  'p/testcases/a/1.out': '42',
  'p/testcases/b/1.in': '2',
  'p/testcases/b/1.out': '42',
};
const printing = (answer) => [{ path: 'main.js', content: `console.log(${answer})` }];

async function opened(options) {
  const harness = await openHarness({ unconfined: !HAS_NATIVE, ...options });
  onTestFinished(harness.close);
  return harness;
}

test('two versions stand side by side, and outlive their files', async () => {
  const folder = folderWith(PROBLEM);
  const harness = await opened();
  const first = await harness.load(join(folder, 'p'));
  writeFiles(folder, { 'p/testcases/b/1.out': '7' });
  const second = await harness.load(join(folder, 'p'));
  writeFiles(folder, { 'p/testcases/a/1.out': '0', 'p/checker.ts': 'broken(' });
  const outcomes = () =>
    Promise.all(
      [first, second].map(async (snapshot) => {
        const { score, digest } = await harness.submit(snapshot, printing(42)).result;
        return [score, digest];
      }),
    );
  const expected = [
    [100, first.digest],
    [40, second.digest],
  ];
  expect(await outcomes()).toEqual(expected);
  rmSync(join(folder, 'p'), { recursive: true });
  expect(await outcomes()).toEqual(expected);
  await first.release();
  expect((await harness.submit(second, printing(7)).result).score).toBe(60);
});

test.each([
  [
    'a call',
    { 'p/problem.yaml': 'call: twice', 'p/testcases/1.in': '21', 'p/testcases/1.out': '42' },
    'export const twice = (n) => 2 * n;',
  ],
  [
    'a case with files',
    { 'p/problem.yaml': '', 'p/testcases/1.in': '', 'p/testcases/1.files/n.txt': '42', 'p/testcases/1.out': '42' },
    "console.log(require('fs').readFileSync('n.txt', 'utf8'))",
  ],
  [
    'test files',
    {
      'p/problem.yaml': '',
      'p/main.test.js': "require('node:test')('it', () => require('assert').equal(require('./main.js').n, 42));",
    },
    'exports.n = 42;',
  ],
])('a problem of %s outlives its files too', async (_, files, content) => {
  const folder = folderWith(files);
  const harness = await opened();
  const snapshot = await harness.load(join(folder, 'p'), { timeMs: 30_000 });
  rmSync(join(folder, 'p'), { recursive: true });
  expect(await harness.submit(snapshot, [{ path: 'main.js', content }]).result).toMatchObject({ verdict: 'AC' });
});

test('the digest changes with what could change a verdict or a score, and with nothing else', async () => {
  const harness = await opened();
  const digestWith = async (changes, options) => {
    const snapshot = await harness.load(join(folderWith({ ...PROBLEM, ...changes }), 'p'), options);
    await snapshot.release();
    return snapshot.digest;
  };
  const digest = await digestWith({});
  for (const changes of [
    {},
    { 'p/problem.yaml': `# A comment\ntitle: Other\n${SETTINGS.replace('40', '40, hint: Think')}` },
    { 'p/README.md': '# A statement', 'p/generator.ts': 'export default () => "1";' },
    { 'p/testcases/a/1.out': '\ufeff42' },
  ])
    expect(await digestWith(changes), JSON.stringify(changes)).toBe(digest);
  const others = [
    await digestWith({ 'p/testcases/a/1.in': '3' }),
    await digestWith({ 'p/testcases/a/1.out': '3' }),
    await digestWith({ 'p/testcases/a/2.in': '1', 'p/testcases/a/2.out': '42' }),
    await digestWith({ 'p/problem.yaml': SETTINGS.replace('40', '41') }),
    await digestWith({ 'p/problem.yaml': SETTINGS.replace('30', '20') }),
    await digestWith({ 'p/checker.ts': 'export default () => true;' }),
    await digestWith({ 'tiltyard.yaml': 'languages: { c: { compile: [cc, "{files}"] } }' }),
    await digestWith({}, { memoryMiB: 300 }),
  ];
  expect(new Set([digest, ...others]).size).toBe(others.length + 1);
});

test('a snapshot cannot be changed, not even through a result', async () => {
  const harness = await opened();
  const snapshot = await harness.load(join(folderWith(PROBLEM), 'p'));
  const { limits } = await harness.submit(snapshot, printing(42)).result;
  for (const part of [snapshot, snapshot.cases, snapshot.limits, limits]) expect(Object.isFrozen(part)).toBe(true);
  expect(snapshot.cases).toEqual(['a/1', 'b/1']);
});

test('releasing lets what was submitted end, and then leaves nothing behind', async () => {
  const [folder, temporary] = [folderWith(PROBLEM), folderWith()];
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => vi.unstubAllEnvs());
  const files = () => readdirSync(temporary, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const harness = await opened();
  const before = files().length;
  const snapshot = await harness.load(join(folder, 'p'));
  expect(files().length).toBeGreaterThan(before);
  const { result } = harness.submit(snapshot, printing(42));
  const releasing = snapshot.release();
  expect(() => harness.submit(snapshot, printing(42))).toThrow('has been released');
  expect((await result).score).toBe(100);
  await releasing;
  expect(files().map(({ name }) => name)).toHaveLength(before);
});

test('a checker that does not compile fails the load, and no submission', async () => {
  const harness = await opened();
  const folder = folderWith({ ...PROBLEM, 'p/checker.ts': 'export default (' });
  await expect(harness.load(join(folder, 'p'))).rejects.toThrow('does not compile');
});
