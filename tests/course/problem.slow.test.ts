// What is found out about a course before anyone is graded.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, under, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { filesUnder } from '../support/workspace.ts';
import { zipOf } from '../support/zip.ts';
import { folderWithPackages, installedPackages, judgeByTests, load, manifest } from './support.ts';

const SUM = 'exports.sum = (a, b) => a + b;';
const TESTS =
  "const { sum } = require('./sum'); test('zero', () => expect(sum(0, 0)).toBe(0)); test('adds', () => expect(sum(1, 2)).toBe(3));";
const WITH_REFERENCE = { 'problem.yaml': 'title: Sum', 'reference.js': SUM };

test.each([
  [
    'a dependency is missing',
    { 'package.json': '{ "devDependencies": { "jest": "*", "left-pad": "*" } }', 'a.test.js': TESTS },
    /not installed: left-pad/,
    /"npm install --prefix hw"/,
  ],
  [
    'a test imports a missing package',
    { 'a.test.js': `require('left-pad'); ${TESTS}` },
    /needs the package left-pad/,
    /--save-dev left-pad/,
  ],
  ['the runner is missing', { 'a.test.js': `before(() => {}); ${TESTS}` }, /need mocha/, /--save-dev mocha/],
  [
    'the runner is unclear',
    { 'package.json': manifest(undefined, ['jest', 'mocha']), 'a.test.js': TESTS },
    /mocha or jest/,
    /runner: mocha/,
  ],
  [
    'the reference fails',
    { ...WITH_REFERENCE, 'a.test.js': TESTS.replace('(3)', '(4)') },
    /reference.js fails "a.test.js > adds"/,
    /problem's fault/,
  ],
  [
    'a test touches nothing',
    { 'a.test.js': TESTS, 'b.test.js': "const half = () => {}; test('halves', () => expect(half(2)).toBe(1));" },
    /b.test.js touches nothing/,
    /submitted/,
  ],
  [
    'a helper has no owner',
    { 'a.test.js': `require('./near'); ${TESTS}`, 'near.js': "require('assert');" },
    /near.js makes assertions/,
    /provided: \[near.js\]/,
  ],
  [
    'a snapshot is missing',
    { 'sum.js': SUM, 'a.test.js': "test('a', () => expect(require('./sum').sum(1, 1)).toMatchSnapshot());" },
    /no snapshot/,
    /keep the snapshots/,
  ],
  [
    'a test writes outside',
    {
      'sum.js': SUM,
      'a.test.js': `${TESTS} test('saves', () => require('fs').writeFileSync('/var/tmp/tiltyard-test', ''));`,
    },
    /saves" cannot run confined/,
    /TMPDIR/,
  ],
  [
    'the tests depend on the solution',
    { 'a.test.js': "for (const name of require('./sum').names) test(String(name), () => {});" },
    /How many tests a.test.js has/,
    /solutions\/accepted/,
  ],
  ['all are skipped', { 'a.test.js': TESTS.replaceAll('test(', 'test.skip(') }, /finds no test/, /--run-skipped/],
  [
    'a public test needs a hidden one',
    {
      'a.test.js': `exports.n = 1; ${TESTS}`,
      'sample/b.test.js': "require('../sum'); require('../' + 'a.te' + 'st'); test('b', () => {});",
    },
    /sample\/b.test.js fails as it loads/,
    /under public/,
  ],
])('it is refused where %s', async (_, course, complaint, fix) => {
  expectRefusal(await load(course), complaint, fix);
});

test('the teacher is told whose each file is, and what the starter earns', async () => {
  const course = {
    'a.test.js': TESTS,
    'data/limits.json': '[]',
    'b.test.js': `require('./data/limits.json'); ${TESTS}`,
    'starter/sum.js': 'exports.sum = () => 0;',
  };
  const { report } = await judgeByTests(course, { 'mine.js': SUM });
  expect(report.notices).toEqual([
    'From each student: sum. From you: 2 test files, data/limits.json.',
    'Untouched, the starter code earns 50 of 100 points, passing 2 of 4 tests.',
  ]);
});

test.each(['jest', 'vitest run --globals', 'mocha a.test.js', 'jasmine a.test.js'])(
  '%s runs skipped tests only if asked',
  async (script) => {
    const skip = script.startsWith('jasmine') ? 'xit' : 'it.skip';
    const tests = `const { sum } = require('./sum'); it('a', () => { sum(); }); ${skip}('b', () => { sum.absent(); });`;
    const course = { 'package.json': manifest(script, [script.split(' ')[0]]), 'a.test.js': tests };
    expect((await judgeByTests(course, { 'mine.js': SUM })).verdicts).toEqual({ 'mine.js': 'AC' });
    expect((await judgeByTests(course, { 'mine.js': SUM }, ['--run-skipped'])).verdicts).toEqual({
      'mine.js': expect.stringMatching(/^AC (RE|WA)$/),
    });
  },
);

test('steps before the runner are run, through other scripts, and one that fails is remarked on', async () => {
  const scripts = {
    pretest: 'cp sum.js built.js',
    lint: 'grep -q ";" sum.js',
    unit: 'cross-env N=3 mocha',
    test: 'npm run lint && npm run unit -- a.js',
  };
  const tests =
    "it('adds', () => require('assert').equal(require('fs').existsSync('built.js') && eval('require')('./built').sum(1, 2), process.env.N));";
  const course = {
    'package.json': manifest('', ['mocha'], { scripts }),
    'a.js': tests,
    'sum.js': '',
    'problem.yaml': 'runner: mocha',
  };
  const { results } = await judgeByTests(course, { 'tidy.js': SUM, 'untidy.js': SUM.slice(0, -1) });
  expect(Object.values(results).map(({ verdict, notes }) => [verdict, notes])).toEqual([
    ['AC', undefined],
    ['AC', [expect.stringMatching(/^A step before the tests/)]],
  ]);
});

test("an exercise takes its project's settings, and finds its own folder in a copy of the whole", async () => {
  const exercise = (name, code) => ({
    [`${name}/index.js`]: code,
    [`${name}/${name}.test.js`]: "test('n', () => expect(require('./index')).toBe(N));",
  });
  const project = {
    'package.json': manifest('jest', ['jest'], { jest: { globals: { N: 2 } } }),
    ...exercise('one', ''),
    ...exercise('two', ''),
  };
  const folder = await folderWithPackages({
    ...under('course', project),
    ...under('class/s1', { ...project, ...exercise('two', 'module.exports = 2;') }),
    ...under('class/s2', { ...project, ...exercise('one', 'module.exports = 2;') }),
  });
  const { report } = await tiltyardJson(folder, ['grade', 'course/two', 'class']);
  expect(report.results.map(({ score }) => score)).toEqual([100, 0]);
});

test("the teacher's solution is no fallback, and neither it nor hidden data is in reach of a public test", async () => {
  const thief = `const fs = require('fs');
    exports.sum = () => { throw new Error(fs.readdirSync('.', { recursive: true }).map((name) => { try { return fs.readFileSync(name); } catch { return ''; } }).join().match(/SECRET\\w*/g)); };`;
  const folder = folderWith({
    ...under('hw', {
      'problem.yaml': 'provided: [fixtures/]',
      'sum.js': `${SUM} // SECRETanswer`,
      'sum.js.bak': 'SECRETbackup',
      'half.js': 'exports.half = (n) => n / 2; // SECRETother',
      'notes.md': 'SECRETnotes',
      '.env': 'SECRETpassword',
      'fixtures/cases.json': '["SECRETdata"]',
      'sample/a.test.js': TESTS.replace('./', '../'),
      'a.test.js': `require('./fixtures/cases.json'); ${TESTS} test('shot', () => expect(sum(1, 1)).toMatchSnapshot('SECRETshot'));`,
      '__snapshots__/a.test.js.snap':
        '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`shot: SECRETshot 1`] = `2`;\n',
      'half.test.js': "test('halves', () => expect(require('./half').half(2)).toBe(1));",
    }),
    'class/s1/sum.js': thief,
    'class/s2/sum.js': SUM,
  });
  const { report } = await tiltyardJson(folder, ['grade', './hw', 'class', '--out', 'out']);
  expect(report.results.map(({ score }) => score)).toEqual([0, 75]);
  expect(JSON.stringify(report.results[0])).toContain('SECRETdata');
  expect(JSON.stringify(report.results[0])).not.toMatch(/SECRET(answer|backup|other|notes|password)/);
  const pages = Object.values(filesUnder(`${folder}/out/feedback`));
  expect(pages.map((page) => page.match(/SECRET[a-z]+/g))).toEqual([null, null]);
});

test.each([
  [
    'lacks a file that the course has',
    { 'sum.js': `require('./data'); ${SUM}` },
    /lacks data.js.*provided: \[data.js\]/,
  ],
  [
    'has changed data that the tests read',
    { 'sum.js': SUM, 'cases.json': '[2]' },
    /changed cases.json.*provided: \[cases.json\]/,
  ],
  [
    'asks for a package',
    { 'sum.js': `require('left-pad'); ${SUM}`, 'package.json': '{ "dependencies": { "left-pad": "*" } }' },
    /needs the package left-pad/,
  ],
])('there is no score for work that %s', async (_, work, reason) => {
  const course = {
    'a.test.js': `require('./cases.json'); ${TESTS}`,
    'cases.json': '[1]',
    'sum.js': '',
    'data.js': 'exports.n = 1;',
  };
  const { results } = await judgeByTests(course, { work });
  expect([results.work.verdict, results.work.diagnostics[0].message]).toEqual(['JE', expect.stringMatching(reason)]);
});

test('untouched starter code loses to the work beside it, and fills in for what is not handed in', async () => {
  const starter = { 'sum.js': 'exports.sum = () => 0;', 'zero.js': 'module.exports = 0;' };
  const work = "exports.sum = (a, b) => a + b + require('./zero');";
  const folder = folderWith({
    'hw/a.test.js': TESTS,
    ...under('given', starter),
    ...under('class/s1/starter', starter),
    'class/s1/work/src/sum.js': work,
    'class/s2.js': work,
  });
  const { stdout } = await tiltyard(folder, ['grade', './hw', 'class', '--starter', 'given']);
  expect(stdout).toContain('2 of 2 students graded, mean 100.');
});

test('titles that differ from run to run are known by their order', async () => {
  const tests =
    "const { sum } = require('./sum'); for (const n of [0, 1]) test('adds ' + Math.random(), () => expect(sum(n, 1)).toBe(1));";
  expect((await judgeByTests({ 'a.test.js': tests }, { 'mine.js': SUM })).verdicts).toEqual({ 'mine.js': 'AC WA' });
});

test('a zip whose packages are missing is to be unpacked first', async () => {
  const zip = await zipOf({ 'package.json': '{ "devDependencies": { "left-pad": "*" } }', 'a.test.js': TESTS });
  const folder = await folderWith({ 'hw.zip': zip, 'sum.js': SUM });
  expectRefusal(await tiltyard(folder, ['run', 'hw.zip', 'sum.js']), /not installed: left-pad/, /Unpack the course/);
});

test("tests that cannot compile for want of their runner's types are nobody's zero", async () => {
  const [folder, packages] = [folderWith({ 'mine.ts': 'export const n = 1;' }), await installedPackages()];
  writeFiles(folder, {
    'hw/package.json': manifest('jest', ['jest', 'ts-jest'], { jest: { preset: 'ts-jest' } }),
    'hw/tsconfig.json': '{ "compilerOptions": { "types": ["jest"] } }',
    'hw/a.test.ts': "import { n } from './n'; test('a', () => expect(n).toBe(1));",
  });
  await execa('cp', ['-al', packages, join(folder, 'hw/node_modules')]);
  rmSync(join(folder, 'hw/node_modules/@types/jest'), { recursive: true });
  expectRefusal(
    await tiltyard(folder, ['run', './hw', 'mine.ts']),
    /needs the package @types\/jest/,
    /--save-dev @types\/jest/,
  );
});
