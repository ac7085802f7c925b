import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWithPackages } from '../course/installed.ts';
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
  const stub = `// Add the two numbers.\n${summing('0')}`;
  const folder = folderWith(under('p', { ...PLAIN, 'sum.js': stub, 'README.md': `Start from:\n${stub}` }));
  expectRefusal(await writeKit(folder), 'passes some tests', /--public p\/sum\.js$/);
  expect(existsSync(join(folder, 'out'))).toBe(false);
  expect((await kitOf(folder, '--public', 'p/sum.js')).files['sum.js']).toBe(stub);
});

test.each([
  ['passes some tests', `${PUBLIC} test('large', () => expect(require('../sum').sum(5, 6)).toBe(11));`, 'a < 5 && 3'],
  ['fails just one test', PUBLIC, 'a + b + 1'],
])('where every test is public, code that %s has to be declared', async (cause, tests, result) => {
  const folder = folderWith(under('p', { 'sample/sum.test.js': tests, 'sum.js': summing(result) }));
  expectRefusal(await writeKit(folder), cause, /--public p\/sum\.js$/);
});

test('a template of .env gets in, scripts can be started, and students are told of skipped tests', async () => {
  const scripts = ['p/starter/start.sh', 'p/tool.sh', 'p/attachments/try.sh'];
  const folder = folderWith({
    ...under('p', { ...PLAIN, '.env.example': 'PORT=', '.env': 'PORT=CANARY', 'starter/sum.js': STUB }),
    'p/problem.yaml': 'provided: [tool.sh]\nrunSkipped: true',
    ...Object.fromEntries(scripts.map((path) => [path, `#!/bin/sh\necho ${path}\n`])),
  });
  for (const path of scripts) chmodSync(join(folder, path), 0o755);
  const { kit, files } = await kitOf(folder, '--with', 'provided');
  expect(files).toMatchObject({ '.env.example': 'PORT=', 'README.md': expect.stringContaining('skipped count too') });
  const canStart = (path) => (statSync(join(kit, path)).mode & 0o100) > 0;
  expect(
    Object.keys(files)
      .filter((path) => !path.startsWith('.') && canStart(path))
      .sort(),
  ).toEqual(['attachments/try.sh', 'start.sh', 'tool.sh']);
});

const onNode = (title) => `const { sum } = require('../sum');
  require('node:test')('${title}', () => require('node:assert').equal(sum(1, 2), 3));`;
const ofTypes = (name) =>
  `import type { Same } from '../same';\n// @ts-expect-error\nexport const ${name}: Same<1> = 2;`;
const REPORTING = `const cases = process.argv.slice(2).filter(require('fs').existsSync).map((file) =>
    '<testcase name="t" file="' + file + '">' + (require('./' + file) ? '' : '<failure/>') + '</testcase>');
  console.log('<testsuite>' + cases.join('') + '</testsuite>');
  process.exitCode = Number(cases.join().includes('failure'));`;

test.each([
  [
    'node',
    {
      'test/a.test.ts': onNode('adds'),
      'test/CANARY.test.ts': onNode('CANARY'),
      'problem.yaml': 'public: [test/a.test.ts]',
    },
    ['sum.ts', 'export const sum = () => 0;', 'export const sum = (a: number, b: number) => a + b;'],
  ],
  [
    'tsc',
    { 'sample/a.test-d.ts': ofTypes('one'), 'more/CANARY.test-d.ts': ofTypes('CANARY') },
    ['same.ts', 'export type Same<T> = any;', 'export type Same<T> = T;'],
  ],
  [
    'command',
    {
      'problem.yaml': 'runner: { command: [npm, run, check], report: out/r.xml }\nprovided: [mark.js]',
      'package.json': '{ "scripts": { "check": "node mark.js sample/a.test.js test/CANARY.test.js > out/r.xml" } }',
      'mark.js': REPORTING,
      'sample/a.test.js': "module.exports = require('../sum').sum(1, 2) === 3;",
      'test/CANARY.test.js': "module.exports = require('../sum').sum(5, 6) === 11;",
    },
    ['sum.js', STUB, RIGHT],
  ],
])('the kit of the runner %s runs by npm test and by tiltyard', async (_, course, [file, stub, right]) => {
  const { kit, files } = await kitOf(folderWith(under('p', { ...course, [file]: stub })));
  expect(files['README.md']).toMatch(/^ {4}npm (run )?test$/m);
  install(kit);
  for (const code of [stub, right]) {
    writeFiles(kit, { [file]: code });
    const [own, ours] = [await npmTest(kit), await tiltyard(kit, ['run', '.', file])];
    expect([own.failed, ours.exitCode], own.all + ours.stdout + ours.stderr).toEqual(
      code === stub ? [true, 1] : [false, 0],
    );
  }
});

test("a browser course's kit has its page, which loads no hidden test", async () => {
  const loading = (paths) => paths.map((path) => `<script src="${path}"></script>`).join('');
  const page = (specs) => `${loading(['lib/mocha.js'])}<script>mocha.setup('bdd')</script><div id="mocha"></div>
    ${loading(['sum.js', ...specs])}<script>mocha.run()</script>`;
  const spec = (title) => `it('${title}', () => { if (sum(1, 2) !== 3) throw new Error('wrong'); });`;
  const course = {
    'SpecRunner.html': page(['sample/a.spec.js', 'spec/CANARY.spec.js']),
    'lib/mocha.js': readFileSync(join(await folderWithPackages({}), 'node_modules/mocha/mocha.js')),
    'sample/a.spec.js': spec('adds'),
    'spec/CANARY.spec.js': spec('CANARY'),
    'sum.js': 'function sum() {}',
  };
  const { kit, files } = await kitOf(folderWith(under('p', course)));
  expect(files['SpecRunner.html']).toBe(page(['sample/a.spec.js']));
  expect(files['README.md']).toContain('open SpecRunner.html');
  writeFiles(kit, { 'sum.js': 'function sum(a, b) { return a + b; }' });
  expect((await tiltyard(kit, ['run', '.', '.'])).stdout).toMatch(/✓ AC .* 1\/1/);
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
