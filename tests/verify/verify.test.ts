import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { expectRefusal, ONE_CASE } from '../support/judging.ts';
import { CASES, filesUnder, generatorOf, printing, sumWorkspace } from '../support/workspace.ts';

const soundFiles = {};

/** A workspace that passes `verify`, but for these changes. */
async function workspaceWith(changes) {
  if (Object.keys(soundFiles).length === 0) {
    const folder = sumWorkspace({
      'problems/sum/brute-force.ts': printing('b + a'),
      'solutions/sum/accepted/right.ts': printing('a + b'),
      'solutions/sum/wrong-answer/product.ts': printing('a * b'),
    });
    await tiltyard(folder, ['generate']);
    Object.assign(soundFiles, filesUnder(folder));
  }
  return folderWith({ ...soundFiles, ...changes });
}

const verify = async (changes) => tiltyardJson(await workspaceWith(changes), ['verify']);

test('a sound problem passes four checks, and a wrong solution is as expected', async () => {
  const { report, exitCode } = await verify({});
  expect(report.checks.map(({ faults, skipped }) => skipped ?? faults)).toEqual([[], [], [], []]);
  expect(report.results).toMatchObject([
    { verdict: 'AC', expected: 'AC' },
    { verdict: 'WA', expected: 'WA' },
  ]);
  expect(exitCode).toBe(0);
});

const withRandom = generatorOf(CASES).replace('({', String.raw`({ random: (random) => random.int(3, 5) + ' 0\n',`);

test.each([
  ['inputs are valid', { 'testcases/sum/sample/01.in': '1 2' }, 'sample/01.in, line 1, column 4'],
  ['answers match the reference', { 'testcases/sum/sample/01.out': '4\n' }, '"4", but the reference says "3"'],
  ['reference and brute force agree', { 'problems/sum/brute-force.ts': printing('a === 1 ? 0 : a + b') }, 'sample/01'],
  [
    'reference and brute force agree',
    { 'problems/sum/generator.ts': withRandom, 'problems/sum/brute-force.ts': printing('a === 4 ? 0 : a + b') },
    'random input "4 0\\n"',
  ],
  ['answers match the reference', { 'testcases/sum/main/01.out': '1\n' }, 'main/01.out says "1", but the reference'],
  ['reference and brute force agree', { 'problems/sum/problem.yaml': 'bruteForceMaxBytes: 1' }, 'No input is within'],
  [
    'generated cases are current',
    { 'problems/sum/generator.ts': generatorOf(CASES.replace('1 2', '2 1')) },
    'sample/01.in is outdated',
  ],
])('"%s" can fail, with exit code 2 (%#)', async (name, changes, fault) => {
  const { report, exitCode } = await verify(changes);
  expect(report.checks.at(-1)).toMatchObject({
    name,
    faults: expect.arrayContaining([expect.stringContaining(fault)]),
  });
  expect(exitCode).toBe(2);
});

// The fast path has no such method on a Buffer: its Buffer does not inherit from the Uint8Array of the program.
const TELLS_PATHS_APART = 'Uint8Array.prototype.isFresh = true;\nconst { isFresh } = Buffer.alloc(0);\n';

test.each([
  ['reference', 'answers match the reference'],
  ['brute-force', 'reference and brute force agree'],
])('a %s that is wrong only in a fresh process, and not on its first input, is faulted', async (role, name) => {
  const { report, exitCode } = await verify({
    [`problems/sum/${role}.ts`]: TELLS_PATHS_APART + printing('isFresh && a !== 1 ? -1 : a + b'),
  });
  expect(report.checks.at(-1)).toMatchObject({
    name,
    faults: expect.arrayContaining([expect.stringContaining('"-1"')]),
  });
  expect(exitCode).toBe(2);
});

test('a solution that misses its verdict, even by passing, gives exit code 1', async () => {
  const folder = await workspaceWith({ 'solutions/sum/wrong-answer/product.ts': printing('a + b') });
  const { stdout, exitCode } = await tiltyard(folder, ['verify']);
  expect(stdout).toMatch(/✗ AC +wrong-answer\/product\.ts.*expected WA/);
  expect(stdout).toContain('✗ 1 of 2 solutions got the expected verdict');
  expect(exitCode).toBe(1);
});

test.each([
  [{ 'solutions/sum/slow/a.ts': '' }, 'solutions/sum/slow names no verdict', 'time-limit-exceeded'],
  [{ 'problems/sum/reference.ts': 'null.x;' }, 'reference.ts:1 failed', "problem's fault"],
])('a broken workspace is refused (%#)', async (changes, complaint, fix) => {
  expectRefusal(await tiltyard(await workspaceWith(changes), ['verify']), complaint, fix);
});

test('a check that lacks its program is shown as not made', async () => {
  const { stdout } = await tiltyard(folderWith(ONE_CASE), ['verify', 'cases']);
  expect(stdout).toContain('- answers match the reference  not checked: no reference');
});

const caseIn = (folder) => ({ [`p/${folder}/1.in`]: '1 2\n', [`p/${folder}/1.ans`]: '3\n' });
const OWN = { 'p/problem.yaml': '', ...caseIn('testcases') };
const WRONG = 'console.log(999);';

test.each([
  [{ ...caseIn('data/secret'), 'p/submissions/accepted/a.js': WRONG }, /submissions is not read.*as a Kattis package/],
  [{ ...caseIn('cases'), 'p/Solutions/a.js': WRONG }, /Solutions is not read\. Add p.problem\.yaml/],
  [{ ...OWN, 'p/reference.js': 'console.log(3);', 'p/submissions/a.js': WRONG }, /submissions is not read/],
  [
    { ...OWN, 'p/solutions/accepted/a.js': 'console.log(3);', 'p/submissions/accepted/b.js': WRONG },
    /submissions is not read\. Put solutions in p.solutions.accepted/,
  ],
  [caseIn('cases'), /nothing to check its cases with/],
  [
    { 'p/problem.yaml': 'name: Sum', ...caseIn('data/secret'), 'p/submissions/accepted/a.cob': '' },
    /Every solution was skipped/,
  ],
])('solutions that are never run fail the problem (%#)', async (files, fault) => {
  const { report, exitCode } = await tiltyardJson(folderWith(files), ['verify', './p', '--time-limit', '5']);
  expect(report.checks.at(-1)).toMatchObject({ name: 'solutions are judged', faults: [expect.stringMatching(fault)] });
  expect(exitCode).toBe(2);
});

test("a class's work beside the solutions is no fault", async () => {
  const files = { ...OWN, 'p/solutions/accepted/a.js': 'console.log(3);', 'p/submissions/s1/a.js': WRONG };
  expect((await tiltyard(folderWith(files), ['verify', './p'])).exitCode).toBe(0);
});

test('a problem with no program gets no tick', async () => {
  const { stdout } = await tiltyard(folderWith(OWN), ['verify', './p']);
  expect(stdout).toContain('- Nothing was run');
  expect(stdout).not.toContain('✓');
});

test('a stored answer that earns only part of the points does not match the reference', async () => {
  const checker = `const fs = require('fs');
    fs.writeFileSync(process.argv[4] + 'score_multiplier.txt', fs.readFileSync(0, 'utf8').includes('best') ? '1' : '0.5');
    process.exit(42);`;
  const files = { ...OWN, 'p/checker.js': checker, 'p/reference.js': "console.log('best');" };
  const { stdout, exitCode } = await tiltyard(folderWith(files), ['verify', './p']);
  expect([stdout, exitCode]).toEqual([expect.stringContaining('It earns 50% of the points'), 2]);
});

test('generate --check does not pass a problem with no cases', async () => {
  const folder = folderWith({ 'p/problem.yaml': '', 'p/reference.js': WRONG });
  expectRefusal(await tiltyard(folder, ['generate', './p', '--check']), 'p has no cases to check', 'NAME.in');
});
