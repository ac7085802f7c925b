import { execa } from 'execa';
import { expect, test } from 'vitest';
import { laidOut, passesIn } from './compare.ts';
import { judgeByTests, load, manifest } from './support.ts';

const RIGHT = { 'add.js': 'exports.add = (a, b) => a + b;' };
const WRONG = { 'add.js': 'exports.add = (a, b) => a * b;' };
const tests = (...sums) => `const assert = require('assert'), { add } = require('../add.js');
describe('add', () => { ${sums.map((n) => `it('of ${n}', () => assert.equal(add(${n}, ${n}), ${2 * n}));`).join('')} });`;
const COURSE = {
  'package.json': manifest('mocha test sample -R xunit -O output=out/junit.xml', ['mocha']),
  'test/add.test.js': tests(1, 2),
  'sample/open.test.js': tests(0),
  'add.js': 'exports.add = () => {};',
};
const REPORTING = {
  ...COURSE,
  'package.json': manifest("mocha '{test,sample}/*.js' -R xunit -O output=out/junit.xml", ['mocha']),
  'problem.yaml': 'runner: { command: [npm, test], report: out/junit.xml }',
};

test("a report's cases pass or fail as when the command runs by itself", async () => {
  const works = { right: RIGHT, wrong: WRONG };
  const { results } = await judgeByTests(REPORTING, works);
  expect(results.right.cases[0].name).toMatch(/^sample\/open.test.js/);
  for (const [name, work] of Object.entries(works)) {
    const cwd = await laidOut(REPORTING, work);
    const { stdout } = await execa('node_modules/.bin/mocha', ['test', 'sample', '-R', 'json'], { cwd, reject: false });
    const own = JSON.parse(stdout).tests.map(({ title, err }) => [title, !err.message]);
    expect(passesIn(results[name])).toEqual(Object.fromEntries(own));
  }
});

test('a report that a submission brings or forges earns nothing', async () => {
  const xml = `<testsuite name="Mocha Tests">${[1, 2].map((n) => `<testcase classname="add" name="of ${n}"/>`).join('')}</testsuite>`;
  const { verdicts } = await judgeByTests(REPORTING, {
    brought: { 'add.js': 'process.exit(0);', 'out/junit.xml': xml },
    forged: { 'add.js': `require('fs').writeFileSync('out/junit.xml', '${xml}'); process.exit(0);` },
  });
  expect(verdicts).toEqual({ brought: 'RE RE RE', forged: 'JE' });
});

test('with no report, the exit code is the one case, and an early exit gets no score', async () => {
  const course = {
    'problem.yaml': 'runner: { command: [node, check.js] }\nprovided: [check.js]\nlimits: { time: 1 }',
    'check.js': "require('assert').equal(require('./add.js').add(1, 2), 3, 'not three');",
  };
  const works = { right: RIGHT, wrong: WRONG, loop: { 'add.js': 'for (;;);' }, exit: { 'add.js': 'process.exit(0);' } };
  const { verdicts, results } = await judgeByTests(course, works);
  expect(verdicts).toEqual({ right: 'AC', wrong: 'WA', loop: 'TLE', exit: 'JE' });
  expect(results.wrong.cases[0].details).toContain('not three');
});

test('a script in Python runs too', async () => {
  const course = {
    'problem.yaml': 'runner: { command: [python3, check.py] }\nprovided: [check.py]',
    'check.py': 'from add import add\nassert add(1, 2) == 3\n',
    'add.py': '',
  };
  const works = { 'right.py': 'def add(a, b): return a + b', 'exit.py': 'import os; os._exit(0)' };
  expect((await judgeByTests(course, works)).verdicts).toEqual({ 'right.py': 'AC', 'exit.py': 'JE' });
});

test('a checker that runs no test file flags nobody', async () => {
  const course = {
    ...COURSE,
    'problem.yaml': 'runner: { command: [npx, tsc, --allowJs, --noEmit, --noCheck, --noResolve, --lib, es5, add.js] }',
  };
  const { verdicts } = await judgeByTests(course, { right: RIGHT, wrong: { 'add.js': 'let = = ;' } });
  expect(verdicts).toEqual({ right: 'AC', wrong: 'WA' });
});

test.each([
  ['[no-such-linter]', 'is not on this machine'],
  ['[npx, no-such-linter]', 'npm install'],
  ['[sh, -c, no-such-linter]', 'could not start'],
  ['[python3, -m, no_such_linter]', 'pip install no_such_linter'],
  ['[node, add.js]', 'provided: [add.js]'],
  ['[node, -e, "0"]', 'touches nothing'],
])('the command %s is refused', async (command, cause) => {
  const course = { 'add.js': '', 'a.test.js': '', 'problem.yaml': `runner: { command: ${command} }` };
  const { exitCode, stderr } = await load(course);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
