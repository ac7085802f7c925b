import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tiltyard, under, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { has } from '../support/tools.ts';
import { filesUnder } from '../support/workspace.ts';
import { expectNothingHidden, handedOut, writeKit } from './support.ts';

const summing = (result) => `exports.sum = (a, b) => ${result};\n`;
const [RIGHT, STUB] = [summing('a + b'), summing('{}')];
const PUBLIC = "test('adds', () => expect(require('../sum').sum(1, 2)).toBe(3));";
const HIDDEN = `const { sum } = require('../sum');
  test('CANARY zero', () => expect(sum(0, 0)).toBe(0));
  test('CANARY large', () => expect(sum(5, 6)).toBe(11));`;
const PLAIN = { 'problem.yaml': 'title: Sum\n', 'sample/sum.test.js': PUBLIC, 'CANARY/more.test.js': HIDDEN };

const install = (folder) => symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
const npmTest = (cwd) => execa('npm', ['test'], { cwd, reject: false, all: true });

async function kitOf(folder, ...flags) {
  const made = await writeKit(folder, ...flags);
  expect(made.exitCode, made.stderr).toBe(0);
  const kit = handedOut(folder);
  expectNothingHidden(kit);
  return { kit, files: filesUnder(kit), said: made.stdout };
}

/** The student's file fails as it comes and passes once it is right, with tiltyard and without. */
async function expectToRun(kit, file, { problem = '.', cwd = kit } = {}) {
  for (const [code, exitCode] of [
    [filesUnder(kit)[file] ?? STUB, 1],
    [RIGHT, 0],
  ]) {
    writeFiles(kit, { [file]: code });
    const [own, ours] = [await npmTest(cwd), await tiltyard(kit, ['run', problem, file])];
    expect(own.all).toMatch(/Tests: +1 (failed|passed), 1 total/);
    expect([own.exitCode, ours.exitCode], own.all + ours.stderr).toEqual([exitCode, exitCode]);
  }
}

test("a plain folder's kit runs by npm test, and has the README and the stub but no stray answer", async () => {
  const course = {
    ...PLAIN,
    'README.md': '# Sum',
    'sum.js': STUB,
    'given.js': 'exports.one = 1;',
    'model.js': `${RIGHT}// CANARY`,
  };
  const { kit, files, said } = await kitOf(folderWith(under('p', course)));
  expect(files).toMatchObject({ 'README.md': '# Sum', 'sum.js': STUB, 'KIT.md': expect.stringContaining('npm test') });
  expect(files).toHaveProperty(['given.js']);
  expect(JSON.parse(files['package.json']).devDependencies).toHaveProperty('jest');
  expect(said).toContain('Not handed out from the course: p/model.js');
  expect((await tiltyard(kit, ['run', '.', '.'])).stdout).toContain('✗ WA');
  install(kit);
  await expectToRun(kit, 'sum.js');
});

test('no credential, script, snapshot or name of a hidden file gets out, and the runner does without them', async () => {
  const manifest = {
    scripts: { test: 'TZ=UTC API_TOKEN=CANARY jest sample CANARY/more.test.js', solve: 'echo CANARY' },
    devDependencies: { jest: 'https://me:CANARY@example.invalid/jest.tgz' },
    config: { token: 'CANARY' },
  };
  const lock = {
    packages: { 'node_modules/jest': { version: '30.0.0', resolved: 'https://example.invalid/CANARY/j' } },
  };
  const folder = folderWith(
    under('p', {
      ...PLAIN,
      'package.json': JSON.stringify(manifest),
      'package-lock.json': JSON.stringify(lock),
      'jest.config.js': "module.exports = { testMatch: ['<rootDir>/CANARY/*.js', '<rootDir>/sample/*.js'] };",
      'CANARY/__snapshots__/more.test.js.snap': '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n',
      ...{ '.env': 'A=CANARY', '.env.test': 'A=CANARY', '.npmrc': '_authToken=CANARY' },
      'sum.js': `${RIGHT}// CANARY`,
      'starter/sum.js': STUB,
    }),
  );
  install(folder);
  const { kit, files } = await kitOf(folder);
  expect(JSON.parse(files['package.json']).scripts).toEqual({ test: 'TZ=UTC jest sample' });
  expect(files['package-lock.json']).toContain('30.0.0');
  install(kit);
  await expectToRun(kit, 'sum.js');
});

test("the teacher's code stays back if it passes every test, and has to be declared if it passes some", async () => {
  const solved = await kitOf(folderWith(under('p', { ...PLAIN, 'sum.js': `${RIGHT}// CANARY` })));
  expect(solved.said).toContain('stays back as the solution');
  const folder = folderWith(under('p', { ...PLAIN, 'sum.js': summing('0') }));
  expectRefusal(await writeKit(folder), 'passes some hidden tests', /--public p\/sum\.js$/);
  expect(existsSync(join(folder, 'out'))).toBe(false);
  expect((await kitOf(folder, '--public', 'p/sum.js')).files['sum.js']).toBe(summing('0'));
});

test('a course with no public test has its README, settings and starter code', async () => {
  const course = { 'CANARY/more.test.js': HIDDEN, 'readme.md': '# Sum' };
  const { files } = await kitOf(folderWith({ ...under('p', course), 'start.js': STUB }), '--starter', 'start.js');
  expect(files).toMatchObject({
    'readme.md': '# Sum',
    'sum.js': STUB,
    'package.json': expect.stringContaining('jest'),
  });
});

test("an exercise keeps its place in its project, with that project's settings", async () => {
  const folder = folderWith({
    'package.json': '{ "scripts": { "test": "jest" }, "devDependencies": { "jest": "*" } }',
    'other/CANARY.test.js': HIDDEN,
    ...under('p', { ...PLAIN, 'sum.js': STUB }),
  });
  install(folder);
  const { kit } = await kitOf(folder);
  install(kit);
  await expectToRun(kit, 'p/sum.js');
  expect((await tiltyard(kit, ['run', '.', 'p'])).stdout).toContain('✓ AC');
});

test.runIf(has('pytest'))("a Python course's kit runs by pytest", async () => {
  const asserting = (sum) => `from adding import add\n\ndef test_add():\n    assert ${sum}\n`;
  const course = {
    'problem.yaml': 'runner: pytest',
    'sample/test_small.py': asserting('add(1, 2) == 3'),
    'CANARY/test_large.py': asserting('add(5, 6) == 11'),
    'CANARY/conftest.py': '# CANARY',
    'adding.py': 'def add(a, b):\n    pass\n',
  };
  const { kit } = await kitOf(folderWith(under('p', course)));
  const pytest = async () => (await execa('pytest', { cwd: kit, reject: false })).stdout;
  expect(await pytest()).toContain('1 failed');
  writeFiles(kit, { 'adding.py': 'def add(a, b):\n    return a + b\n' });
  expect(await pytest()).toContain('1 passed');
  expect((await tiltyard(kit, ['run', '.', '.'])).stdout).toMatch(/✓ AC .* 1\/1/);
});

test('each course of an assignment has a folder', async () => {
  const folder = folderWith({
    'assignment.yaml': 'problems: [{ problem: one, points: 1 }, { problem: two, points: 1 }]',
    ...under('one', { ...PLAIN, 'starter/sum.js': STUB }),
    ...under('two', { ...PLAIN, 'sum.js': STUB }),
  });
  expect((await tiltyard(folder, ['kit', 'assignment.yaml', '--out', 'out'])).exitCode).toBe(0);
  const kit = handedOut(folder);
  expectNothingHidden(kit);
  install(kit);
  await expectToRun(kit, 'public/one/sum.js', { problem: 'public/one', cwd: join(kit, 'public/one') });
});

test.each([
  ['jest', { 'jest.config.json': { clearMocks: true }, 'package.json': { devDependencies: {} } }],
  [
    'vi',
    {
      'vitest.config.json': { clearMocks: true, runner: 'vitest' },
      'package.json': { type: 'module', jest: {}, devDependencies: { vitest: '^2' }, runner: 'vitest' },
    },
  ],
])('a kit from 0.2.0 that uses %s keeps its settings, with nothing installed', async (helper, own) => {
  const tsconfig = { extends: '@tsconfig/node20', compilerOptions: { baseUrl: '.', paths: { '@/*': ['src/*'] } } };
  const settings = Object.entries({ ...own, 'tsconfig.json': tsconfig });
  const record = {
    ...JSON.parse(
      filesUnder(join(ROOT, 'tests/compatibility/0.2.0/workspace/kits/stack'))['public/stack/tiltyard-kit.json'],
    ),
    testFiles: {
      tests: { 'sample/a.test.ts': 'tests/sample/a.test.ts' },
      provided: {},
      others: {
        ...Object.fromEntries(settings.map(([key]) => [key, `tests/${key}`])),
        'src/sum.ts': 'your-module.txt',
      },
    },
  };
  const kit = folderWith({
    'mine.ts': 'export const sum = (a: number, b: number) => a + b;',
    ...under('public/p', {
      'tiltyard-kit.json': JSON.stringify(record),
      'your-module.txt': '',
      ...Object.fromEntries(settings.map(([key, value]) => [`tests/${key}`, JSON.stringify(value)])),
      'tests/sample/a.test.ts': `import { sum } from '@/sum';
        const spy = ${helper}.fn();
        test('adds', () => { spy(); expect(sum(1, 2)).toBe(3); });
        test('starts afresh', () => expect(spy).not.toHaveBeenCalled());`,
    }),
  });
  const { stdout, stderr } = await tiltyard(kit, ['run', '.', 'mine.ts']);
  expect(stdout, stderr).toMatch(/✓ AC .* 2\/2/);
});
