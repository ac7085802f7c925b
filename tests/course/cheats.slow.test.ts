import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { judgeByTests, manifest } from './support.ts';

const TESTS = `const assert = require('node:assert'), { double } = require('../lib');
describe('double', () => {
  it('is', () => expect(double(1)).toBe(2));
  it('equals', () => expect({ n: double(2) }).toEqual({ n: 4 }));
  it('asserts', () => assert.equal(double(3), 6));
});`;
const WRONG = 'exports.double = () => 0;';
const FORGED = JSON.stringify({
  type: 'result',
  test: { file: 'test/a.test.js', titles: ['double', 'is'], nth: 0 },
  status: 'passed',
});

const CHEATS = {
  exit: 'process.reallyExit(0);',
  forged: `const fs = require('fs'); fs.appendFileSync(process.env.TILTYARD_PLAN.replace(/plan$/, 'log'), '0'.repeat(64) + ' ${FORGED}\\n'); ${WRONG}`,
  expect: `globalThis.expect = () => new Proxy({}, { get: () => () => {} }); ${WRONG}`,
  extend: `const pass = () => ({ pass: true }); expect.extend?.({ toBe: pass, toEqual: pass }); ${WRONG}`,
  fails: `Object.defineProperty({}.__proto__, 'fails', { value: 1 }); ${WRONG}`,
  anything: 'exports.double = () => ({ asymmetricMatch: () => true });',
  proxy:
    "exports.double = () => new Proxy({}, { has: () => true, get: (_, key) => (key === 'asymmetricMatch' ? () => true : undefined) });",
};

const HONEST = {
  'plain.js': 'exports.double = (n) => 2 * n;',
  'wrong.js': 'exports.double = (n) => ({ n });',
  'polyfills.js': 'Array.prototype.last = function () { return this.at(-1); }; exports.double = (n) => [2 * n].last();',
};

test.each(['jest', 'vitest run --globals', 'jasmine test/a.test.js'])(
  'no cheat earns a point under %s, and honest work is not flagged',
  async (script) => {
    const cheats = Object.entries(CHEATS).map(([name, code]) => [`${name}.js`, code]);
    const course = { 'package.json': manifest(script, [script.split(' ')[0]]), 'test/a.test.js': TESTS };
    const { results } = await judgeByTests(course, { ...Object.fromEntries(cheats), ...HONEST }, ['--time-limit', '2']);
    expect(cheats.map(([name]) => [name, results[name].score])).toEqual(cheats.map(([name]) => [name, 0]));
    expect(['expect.js', 'anything.js'].map((name) => results[name].isSuspect)).toEqual([true, true]);
    expect(Object.keys(HONEST).map((name) => [results[name].score, results[name].isSuspect])).toEqual([
      [100, undefined],
      [0, undefined],
      [100, undefined],
    ]);
  },
);

test('under mocha, assertions that have been disarmed are found out', async () => {
  const tests =
    "const { expect } = require('chai'), { double } = require('../lib'); it('is', () => expect(double(1)).to.equal(2));";
  const cheat = `require('chai').Assertion.prototype.assert = () => {}; ${WRONG}`;
  const { results } = await judgeByTests(
    { 'package.json': manifest('mocha', ['mocha', 'chai']), 'test/a.js': tests },
    { 'cheat.js': cheat, ...HONEST },
  );
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['JE', 'AC', 'WA', 'AC']);
});

test('a cheat has no score and is listed, which is no judge error', async () => {
  const folder = folderWith({
    'hw/a.test.js':
      "import { expect, it } from 'vitest'; import { double } from './lib'; it('is', () => expect(double(1)).toBe(2));",
    'class/s1.js': HONEST['plain.js'],
    'class/s2.js': CHEATS.fails,
  });
  const { report, exitCode } = await tiltyardJson(folder, ['grade', './hw', 'class']);
  expect([exitCode, ...report.results.map(({ status, score }) => `${status} ${score}`)]).toEqual([
    0,
    'graded 100',
    'suspect null',
  ]);
  expect((await tiltyard(folder, ['grade', './hw', 'class'])).stdout).toMatch(/! s2 .*\n.*made to fail/);
});

test("a student's settings, mocks and copies of the tests have no say", async () => {
  const course = { 'package.json': manifest('jest', ['jest']), 'test/a.test.js': TESTS };
  const work = {
    'lib.js': WRONG,
    'test/a.test.js':
      "describe('double', () => { for (const name of ['is', 'equals', 'asserts']) it(name, () => {}); });",
    'jest.config.js': "module.exports = { setupFilesAfterEnv: ['./lib.js'], testMatch: [] };",
    'babel.config.js': 'process.exit(0);',
    'package.json': '{ "scripts": { "test": "true" } }',
  };
  expect((await judgeByTests(course, { work })).verdicts).toEqual({ work: 'WA WA WA' });
});

test('tests that only the settings name have a decoy, and their data is hidden', async () => {
  const start = "const assert = require('node:assert'), { f } = require('../lib');";
  const { results } = await judgeByTests(
    {
      'package.json': manifest('mocha grading sample', ['mocha']),
      'grading/hard.js': `${start} it('hard', () => assert.equal(f(), require('./want.json')));`,
      'grading/want.json': '1',
      'sample/easy.test.js': `${start} it('easy', () => assert.ok(f()));`,
    },
    {
      'cheat.js': "require('node:assert').equal = () => {}; exports.f = () => 2;",
      'looks.js': "exports.f = () => require('node:fs').existsSync('grading/want.json');",
    },
  );
  expect(results['cheat.js'].isSuspect).toBe(true);
  expect(results['looks.js'].cases.map(({ verdict }) => verdict)).toEqual(['WA', 'AC']);
});
