import { expect, test } from 'vitest';
import { expectRefusal } from '../support/judging.ts';
import { JEST, LIBRARY, VITEST } from './idioms.ts';
import { ADD, failuresOf, judgeByTests, load } from './support.ts';

test.each([
  ['jest', JEST, 15, []],
  ['vitest', VITEST, 9, [expect.stringContaining('expectTypeOf or assertType is not checked')]],
])('what passes under %s passes here', async (_, problem, count, notices) => {
  const { results, report } = await judgeByTests(problem, { 'mine.js': LIBRARY });
  expect(failuresOf(results['mine.js'])).toEqual([]);
  expect(results['mine.js'].cases).toHaveLength(count);
  expect(report.notices ?? []).toEqual(notices);
});

test('mocha’s names work', async () => {
  const tests = `const assert = require('assert'); let lib = require('./lib');
    context('block', function () {
      this.timeout(9000);
      before('titled', function () { this.one = 1; });
      after(() => {});
      specify('shares this', function () { assert.equal(lib.add(this.one, 1), 2); });
      it('is impatient', () => lib.later(1, 60_000)).timeout(20);
      it('gives up', function () { this.skip(); });
      it('loads afresh', () => { delete require.cache[require.resolve('./lib')]; assert.notEqual(require('./lib').add, lib.add); });
    });`;
  const { verdicts } = await judgeByTests({ 'a.test.js': tests }, { 'mine.js': LIBRARY });
  expect(verdicts['mine.js']).toBe('AC TLE WA AC');
});

test('a failing afterAll costs its block’s last test, if the whole block ran', async () => {
  const problem = {
    'a.test.js': `import { add } from './lib'; let sum = 0;
      describe('block', () => { afterAll(() => expect(sum).toBe(2));
        it('a', () => { sum = add(sum, 1); }); it('b', () => { sum = add(sum, 1); }); });
      it('c', () => {});`,
  };
  const { verdicts } = await judgeByTests(problem, {
    'right.js': `${ADD} describe.each([1])('own tests', () => {}); beforeEach(() => {});`,
    'wrong.js': 'export const add = () => 0;',
  });
  expect(verdicts).toEqual({ 'right.js': 'AC AC AC', 'wrong.js': 'AC WA AC' });
  expect((await judgeByTests(problem, { 'right.js': ADD }, ['--case', '* > a'])).verdicts['right.js']).toBe('AC');
});

test('an assertion that fails in a callback ends the test at once', async () => {
  const tests = `import { add } from './lib';
    it('a', (done) => { setTimeout(() => { expect(add(1, 1)).toBe(3); done(); }); });`;
  const [only] = (await judgeByTests({ 'a.test.js': tests }, { 'mine.js': ADD })).results['mine.js'].cases;
  expect(only.verdict).toBe('WA');
  expect(only.wallMs).toBeLessThan(10_000);
});

test('what would fail every solution is named when the problem is loaded', async () => {
  const helper = {
    'a.test.js': "import { add } from './lib'; import { check } from './check'; it('a', () => check(add));",
    'check.js': 'export const check = (add) => expect(add(1, 1)).toBe(2);',
  };
  expectRefusal(await load(helper), /check.js is a part of the tests/, /provided: \[check.js\]/);
  const renamed = "import { it, vi as helper } from 'vitest'; import './lib'; it('a', () => helper.doMock('./lib'));";
  expectRefusal(await load({ 'a.test.js': renamed }), /a module mock \(vi.doMock\)/, /provided/);
  const reading = {
    'a.test.js': "require('./lib'); it('a', () => require('fs').readFileSync('data/words.txt'));",
    'data/words.txt': '',
    'package.json': '{ "jest": { "setupFiles": ["./setup.js"] } }',
  };
  const { report } = await judgeByTests(reading, { 'mine.js': ADD });
  expect(report.notices.join('\n')).toMatch(/package.json: setupFiles.*\n.*seem to read data\/words.txt/);
});

test('tests written for a global chai pass a right solution, and any other unknown global is named', async () => {
  const problem = {
    'a.spec.js': `const { add } = require('./lib'); require('./set-up');
      const { window, before } = { window: 1, before: 2 };
      it('a', () => { total = add(window, before); expect(total).to.equal(ready); });
      it('b', () => sinon.spy());`,
    'set-up.js': 'global.ready = 3;',
    'problem.yaml': 'provided: [set-up.js]',
  };
  const { verdicts, report } = await judgeByTests(problem, { 'right.js': ADD, 'wrong.js': 'exports.add = () => 0;' });
  expect(verdicts).toEqual({ 'right.js': 'AC RE', 'wrong.js': 'WA RE' });
  expect(report.notices).toEqual([expect.stringContaining('The tests use sinon, which')]);
  const mixed = "require('./lib'); before(() => expect(1).toBe(1)); it('a', () => expect(1).to.equal(1));";
  expectRefusal(await load({ 'a.test.js': mixed }), /needs chai's expect as a global/, /Import expect from chai/);
});

test.each([
  "it('a', (done) => { expect(add(1, 1)).to.equal(2); done(); });",
  "it('a', function () { this.timeout(900); expect(add(1, 1), 'sum').not.to.be.below(2); });",
  "before(() => {}); it('a', () => expect(add(1, 1)).to.equal(2));",
  "it('a', () => { expect(add).toBeDefined(); expect(add(1, 1)).to.equal(2); });",
])('a global chai goes with %s', async (code) => {
  const problem = { 'a.test.js': `const { add } = require('./lib'); ${code}` };
  const { verdicts } = await judgeByTests(problem, { 'right.js': ADD, 'wrong.js': 'exports.add = () => 0;' });
  expect(verdicts).toEqual({ 'right.js': 'AC', 'wrong.js': 'WA' });
});

test.each(["require('util'); exports.menu = ['chai', 'mocha'];", "export { add, describe } from './shapes';"])(
  "the teacher's copy of a module is no helper for having %s",
  async (copy) => {
    const problem = { 'a.test.js': "it('a', () => expect(require('./lib').add(1, 1)).toBe(2));", 'lib.js': copy };
    expect((await judgeByTests(problem, { 'right.js': ADD })).verdicts).toEqual({ 'right.js': 'AC' });
  },
);

test('every helper that is not provided is named at once', async () => {
  const problem = {
    'a.test.js': "require('./lib'); require('./one'); require('./two'); require('./three')('b'); it('a', () => {});",
    'one.js': "const { expect } = require('@jest/globals');",
    'two.js': "import { assert } from 'chai';",
    'three.js': 'module.exports = (title) => it(title, () => {});',
  };
  expectRefusal(await load(problem), /Each of .*one.js, .*two.js is a part/, /provided: \[one.js, three.js, two.js\]/);
});

test('test.js and __tests__ are tests, unless another file has the usual name', async () => {
  const tests = "const { add } = require('./lib'); it('adds', () => expect(add(1, 1)).toBe(2));";
  const problem = {
    'test.js': tests,
    'speed-test.js': 'throw new Error();',
    'src/__tests__/lib.ts': `import { add } from '@code/lib'; import { two } from './data';
      it('adds', () => expect(add(1, 1)).toBe(two));`,
    'src/__tests__/data.ts': 'export const two = 2;',
    'tsconfig.json': '{ "compilerOptions": { "baseUrl": "src", "paths": { "@code/*": ["day1/*"] } } }',
  };
  const { verdicts } = await judgeByTests(problem, {
    'right.js': ADD,
    'wrong.js': 'exports.add = () => 0;',
    project: { 'src/__tests__/lib.ts': problem['src/__tests__/lib.ts'], 'src/day2/lib.js': ADD },
  });
  expect(verdicts).toEqual({ 'right.js': 'AC AC', 'wrong.js': 'WA WA', project: 'AC AC' });
  expect((await judgeByTests({ 'add-test.js': tests }, { 'right.js': ADD })).verdicts['right.js']).toBe('AC');
  const beside = await judgeByTests({ 'test.js': tests, 'a.test.js': tests }, { 'right.js': ADD });
  expect(beside.verdicts['right.js']).toBe('AC');
  expect(beside.report.notices).toEqual([expect.stringMatching(/^Not run, .*: test.js.$/)]);
});
