// Settings and packages that real courses have.
import { expect, test } from 'vitest';
import { failureOf } from '../../harness/runtime/runners/failure.ts';
import { ADD, judgeByTests, load, manifest } from './support.ts';

const SUM = 'exports.sum = (a, b) => a + b;';
const TESTS = "const { sum } = require('./sum'); test('adds', () => expect(sum(1, 2)).toBe(3));";
const JEST = { 'package.json': manifest('jest', ['jest']), 'sum.test.js': TESTS, 'sum.js': SUM };

test('node-options in .npmrc reach the runner', async () => {
  const course = {
    'package.json': manifest('jest', ['jest'], { type: 'module', jest: { transform: {} } }),
    '.npmrc': 'fund=false\r\nnode-options = --no-warnings --experimental-vm-modules\r\n',
    'add.test.js': "import { add } from './add.js'; test('adds', () => expect(add(1, 2)).toBe(3));",
  };
  expect((await judgeByTests(course, { 'add.js': ADD })).verdicts).toEqual({ 'add.js': 'AC' });
}, 120_000);

test("a package may read the course's package.json from where it really lies", async () => {
  const course = {
    ...JEST,
    'node_modules/nosy/index.js': "require('node:fs').readFileSync(__dirname + '/../../package.json');",
    'sum.test.js': `require('nosy'); ${TESTS}`,
  };
  expect((await judgeByTests(course, { 'sum.js': SUM })).verdicts).toEqual({ 'sum.js': 'AC' });
}, 120_000);

test('work that lacks a file without which the runner cannot start gets no score', async () => {
  const course = { ...JEST, 'jest.config.js': "require.resolve('./tools/' + 'extras');", 'tools/extras.js': '' };
  const { results } = await judgeByTests(course, { 'sum.js': SUM });
  expect(results['sum.js'].verdict).toBe('JE');
  expect(JSON.stringify(results)).toContain('provided: [tools/extras.js]');
}, 120_000);

test("tests that a project's own runner takes are not dropped", async () => {
  const { stderr } = await load({
    ...JEST,
    'jest.config.js':
      "module.exports = { projects: [{}, { displayName: 'own', runner: './test/own.js', testMatch: ['**/*.check.js'] }] };",
    'sum.check.js': "require('./sum');",
    'test/own.js': `module.exports = class { async runTests(tests, watcher, onStart, onResult) {
      for (const each of tests) await onResult(each, { testFilePath: each.path, testResults: [{ title: 'a', status: 'passed' }], numPassingTests: 1, snapshot: {} });
    } };`,
  });
  expect(stderr).toContain('tiltyard cannot follow that');
}, 120_000);

test('a failed assertion, as jest 26 words it, is a wrong answer', () => {
  expect(failureOf('Error: expect(received).toMatchSnapshot()').kind).toBe('assertion');
});

test("a package whose compiled part is not built is nobody's zero", async () => {
  const course = { ...JEST, 'sum.js': '', 'node_modules/store/index.js': "require('./build/store.node');" };
  const { results } = await judgeByTests(course, { 'sum.js': `require('store'); ${SUM}` });
  expect(results['sum.js'].verdict).toBe('JE');
  expect(JSON.stringify(results)).toContain('does not load on this machine');
}, 120_000);

test('code that is found by listing its folder is given where it is yours, and asked about otherwise', async () => {
  const course = {
    ...JEST,
    'sum.test.js': `beforeEach(() => void require('node:fs').readdirSync('./db/steps')); ${TESTS}`,
    'db/steps/001-first.js': 'exports.up = 1;',
  };
  const declared = await judgeByTests({ ...course, 'problem.yaml': 'submitted: [sum.js]' }, { 'sum.js': SUM });
  expect(declared.verdicts).toEqual({ 'sum.js': 'AC' });
  const { results } = await judgeByTests(course, { 'sum.js': SUM });
  expect(JSON.stringify(results)).toContain('provided: [db/steps/001-first.js]');
}, 120_000);
