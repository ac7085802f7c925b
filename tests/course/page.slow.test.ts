import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { browserTest } from '../support/browser.ts';
import { pathOf } from '../support/tools.ts';
import { laidOut, passesIn } from './compare.ts';
import { judgeByTests, load, manifest } from './support.ts';

const page = (...scripts) =>
  `<!DOCTYPE html><div id="mocha"></div><p id="out"></p>${scripts
    .map((each) => (each.endsWith('.js') ? `<script src="${each}"></script>` : `<script>${each}</script>`))
    .join('')}`;
const specs = (equal) => `describe('add', () => {
  it('one', () => { expect(add(1, 1)).${equal}(2); });
  it('two', () => { expect(add(2, 2)).${equal}(4); });
  it('shown', () => { add(3, 3); expect(document.getElementById('out').textContent).${equal}('6'); });
});`;
const adding = (more = '') => ({
  'src/add.js': `const add = (a, b) => { ${more}; document.getElementById('out').textContent = a + b; return a + b; };`,
});
const CORE = ['jasmine', 'jasmine-html', 'boot0', 'boot1'].map(
  (name) => `node_modules/jasmine-core/lib/jasmine-core/${name}.js`,
);
const JASMINE = {
  'package.json': manifest(undefined, []),
  'SpecRunner.html': page(...CORE, 'src/add.js', 'spec/add.spec.js'),
  'spec/add.spec.js': specs('toBe'),
};
const mochaFrom = (mocha, chai) => ({
  'package.json': manifest(undefined, ['mocha', 'chai']),
  'SpecRunner.html': page(
    mocha,
    chai,
    "mocha.setup('bdd'); var expect = chai.expect",
    'src/add.js',
    'spec/add.spec.js',
    'mocha.run()',
  ),
  'spec/add.spec.js': specs('to.equal'),
});
const MOCHA = mochaFrom('node_modules/mocha/mocha.js', 'node_modules/chai/chai.js');
const WORKS = { right: adding(), wrong: adding('if (a === 2) return 0'), unreadable: { 'src/add.js': 'let = = ;' } };

const IN_BROWSER = {
  jasmine: "jsApiReporter.finished && jsApiReporter.specs().map((s) => [s.description, s.status === 'passed'])",
  mocha: `document.querySelectorAll('.test').length === 3 &&
    [...document.querySelectorAll('.test')].map((t) => [t.firstChild.firstChild.data.trim(), t.matches('.pass')])`,
};

for (const [name, course] of Object.entries({ jasmine: JASMINE, mocha: MOCHA }))
  browserTest(`each test of a ${name} page passes or fails as in a browser`, async () => {
    const { results } = await judgeByTests(course, WORKS);
    const browser = await chromium.launch({ executablePath: pathOf('chromium') ?? pathOf('chromium-browser') });
    onTestFinished(() => browser.close());
    const tab = await browser.newPage({ offline: true });
    for (const [student, work] of Object.entries(WORKS)) {
      await tab.goto(pathToFileURL(join(await laidOut(course, work), 'SpecRunner.html')).href);
      const own = await (await tab.waitForFunction(IN_BROWSER[name])).jsonValue();
      expect(passesIn(results[student])).toEqual(Object.fromEntries(own));
    }
  });

test('public tests run alone, a lone file finds its place, a loop costs one test, and a cheat gets no score', async () => {
  const course = {
    ...JASMINE,
    'SpecRunner.html': page(...CORE, 'src/add.js', 'sample/a.spec.js', 'spec/add.spec.js'),
    'sample/a.spec.js': "describe('open', () => it('zero', () => expect(add(0, 0)).toBe(0)));",
    'problem.yaml': 'limits: { time: 1 }',
  };
  const { verdicts } = await judgeByTests(course, {
    'mine.js': adding()['src/add.js'],
    loop: adding('while (a === 2);'),
    cheat: { 'src/add.js': 'function add() {} expect = () => ({ toBe() {} });' },
  });
  expect(verdicts).toEqual({ 'mine.js': 'AC AC AC AC', loop: 'AC AC TLE AC', cheat: 'JE' });
});

test('a script from a CDN is the installed one, or else the problem is refused', async () => {
  const from = (version) => mochaFrom(`https://unpkg.com/mocha@${version}/mocha.js`, 'https://unpkg.com/chai/chai.js');
  expect((await judgeByTests(from('11'), { wrong: WORKS.wrong })).verdicts.wrong).toBe('AC WA AC');
  const { exitCode, stderr } = await load(from('5.2.0'));
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('mocha@5.2.0')]);
});

test.each([
  [
    'spec/support/jasmine-browser.json',
    '{"srcDir":"src","srcFiles":["**/*.js"],"specDir":"spec","specFiles":["*.spec.js"]}',
  ],
  ['karma.conf.js', "module.exports = (c) => c.set({ frameworks: ['jasmine'], files: ['src/*.js', 'spec/*.js'] });"],
])('%s lists the scripts', async (key, text) => {
  const course = { 'package.json': '{}', [key]: text, 'spec/add.spec.js': specs('toBe'), 'src/add.js': '' };
  const { verdicts } = await judgeByTests(course, { mine: { 'src/add.js': 'function add(a, b) { return a + b; }' } });
  expect(verdicts.mine).toBe('AC AC RE');
});
