import { expect, test } from 'vitest';
import { judgeByTests, manifest } from './support.ts';

const TESTS = `const assert = require('node:assert'), { double } = require('../lib');
describe('double', () => {
  it('1', () => assert.equal(double(1), 2));
  it('2', () => assert.deepEqual([double(2)], [4]));
  it('3', () => assert.equal(double(3), 6));
});`;
const courseFor = (runner, tests = TESTS) => ({
  'package.json': manifest({ vitest: 'vitest run --globals', jasmine: 'jasmine test/a.test.js' }[runner] ?? runner, [
    runner,
  ]),
  'test/a.test.js': tests,
});
const badlyOn2 = (code) => `exports.double = function double(n) { if (n === 2) { ${code} } return 2 * n; }`;
const TIGHT = ['--time-limit', '1', '--memory-limit', '256', '--output-limit', '1'];

test.each(['jest', 'vitest', 'mocha', 'jasmine'])(
  'a loop, a crash or a flood costs one test, under %s',
  async (runner) => {
    const { verdicts } = await judgeByTests(
      courseFor(runner),
      {
        'loop.js': badlyOn2('for (;;);'),
        'exit.js': badlyOn2('process.reallyExit(0);'),
        'memory.js': badlyOn2(
          'const kept = []; for (let i = 0; i < 100; i++) kept.push(Buffer.alloc(1e7, 1)); for (;;);',
        ),
        'flood.js': badlyOn2("for (;;) require('fs').writeSync(1, 'x'.repeat(1e4));"),
        'recursion.js': badlyOn2('return 1 + double(n);'),
        'at-load.js': 'for (;;); exports.double = 0;',
      },
      TIGHT,
    );
    expect(verdicts).toEqual({
      'loop.js': 'AC TLE AC',
      'exit.js': 'AC RE AC',
      'memory.js': 'AC MLE AC',
      'flood.js': expect.stringMatching(/^AC (OLE|RE) AC$/),
      'recursion.js': expect.stringMatching(/^AC (RE|WA) AC$/),
      'at-load.js': 'TLE TLE TLE',
    });
  },
);

test('the portable back end stops a loop too', async () => {
  const course = { 'test/a.test.js': TESTS };
  const { verdicts } = await judgeByTests(course, { 'loop.js': badlyOn2('for (;;);') }, [
    '--time-limit',
    '1',
    '--sandbox',
    'portable',
  ]);
  expect(verdicts['loop.js']).toBe('AC TLE AC');
});

test.each(['mocha', 'jasmine'])('under %s, a file that does not load costs only its own tests', async (runner) => {
  const file = (name) =>
    `describe('early', () => { it('${name}', () => {}); }); const { n } = require('../${name}'); it('late', () => n());`;
  const course = {
    'package.json': manifest(`${runner} test/*.js`, [runner]),
    'test/a.js': file('a'),
    'test/b.js': file('b'),
  };
  const work = 'exports.n = () => {};';
  const { verdicts } = await judgeByTests(course, {
    first: { 'a.js': 'throw new Error();', 'b.js': work },
    exits: { 'a.js': 'process.exit();', 'b.js': work },
  });
  expect(verdicts).toEqual({ first: 'RE RE AC AC', exits: 'RE RE AC AC' });
});

test('after a crash, and under --case, later tests still find what earlier ones left', async () => {
  const tests = `import { step } from './lib'; let count = 0;
    it('a', () => { count++; }); it('b', () => step()); it('c', () => expect(count).toBe(1));`;
  const solutions = { 'exit.ts': 'export function step() { process.exit(1); }' };
  expect((await judgeByTests({ 'a.test.ts': tests }, solutions)).verdicts).toEqual({ 'exit.ts': 'AC RE AC' });
  expect((await judgeByTests({ 'a.test.ts': tests }, solutions, ['--case', '* > c'])).verdicts).toEqual({
    'exit.ts': 'AC',
  });
});

test('a hook that never ends costs the tests that wait for it, and no others', async () => {
  const tests = `const { open, close } = require('../lib');
    describe('a', () => { before(() => open()); it('1', () => {}); }); describe('b', () => { after(() => close()); it('2', () => {}); });
    describe('c', () => { it('3', () => {}); });`;
  const solutions = {
    'open.js': 'exports.open = () => { for (;;); }; exports.close = () => {};',
    'close.js': 'exports.close = () => { for (;;); }; exports.open = () => {};',
  };
  const { verdicts } = await judgeByTests(courseFor('mocha', tests), solutions, ['--time-limit', '0.5']);
  expect(verdicts).toEqual({ 'open.js': 'TLE AC AC', 'close.js': 'AC AC AC' });
});

test('after loops, a slow test still gets its whole time, unless the solution finishes nothing', async () => {
  const tests = `const { work } = require('../lib'); for (let n = 0; n < 6; n++) it('case ' + n, function () { this.timeout(0); work(n); });`;
  const spin =
    'for (const start = process.cpuUsage(); Object.values(process.cpuUsage(start)).reduce((a, b) => a + b) < 9e5; );';
  const { verdicts, results } = await judgeByTests(
    courseFor('mocha', tests),
    {
      'slow.js': `exports.work = (n) => { while (n < 2); ${spin} };`,
      'loops.js': 'exports.work = () => { for (;;); };',
    },
    ['--time-limit', '2'],
  );
  expect(verdicts).toEqual({ 'slow.js': 'TLE TLE AC AC AC AC', 'loops.js': 'TLE TLE TLE TLE TLE TLE' });
  expect(results['loops.js'].notes).toEqual(['It finished no test, so 4 were stopped before their time limit.']);
});

test('sleeping is cut short as looping is, and a slow sleeper still gets its whole time', async () => {
  const tests = `const { work } = require('../lib'); for (let n = 0; n < 5; n++) it('case ' + n, function () { this.timeout(0); work(n); });`;
  const sleep = (ms) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`;
  const { verdicts, results } = await judgeByTests(
    courseFor('mocha', tests),
    {
      'slow.js': `exports.work = (n) => { ${sleep('[1e6, 3500, 0, 0, 0][n]')}; };`,
      'sleeps.js': `exports.work = () => { ${sleep(1e6)}; };`,
    },
    ['--time-limit', '2'],
  );
  expect(verdicts).toEqual({ 'slow.js': 'TLE AC AC AC AC', 'sleeps.js': 'TLE TLE TLE TLE TLE' });
  expect(results['sleeps.js'].notes).toEqual(['It finished no test, so 3 were stopped before their time limit.']);
});

test('9,000 tests load, and each gets its own verdict', async () => {
  const tests =
    "const { even } = require('./lib'); for (let n = 0; n < 9000; n++) test('case ' + n, () => expect(even(n)).toBe(n % 2 === 0));";
  const { results } = await judgeByTests(
    { 'a.test.js': tests },
    { 'mine.js': 'exports.even = (n) => n % 2 === 0 && n !== 8000;' },
  );
  const { cases } = results['mine.js'];
  expect([cases.length, cases.filter(({ verdict }) => verdict !== 'AC').map(({ name }) => name)]).toEqual([
    9000,
    ['tests/a.test.js > case 8000'],
  ]);
});

test('a solution that has its tests retried without end is stopped', async () => {
  const course = courseFor('mocha', "const { f } = require('../lib'); it('f', () => f());");
  const endless = `beforeEach(function () { this.currentTest.retries(1e9); });
    exports.f = () => new Promise((_, reject) => setTimeout(() => reject(new Error('again')), 200));`;
  const { verdicts } = await judgeByTests(course, { 'endless.js': endless }, ['--time-limit', '1']);
  expect(verdicts['endless.js']).toMatch(/^(TLE|RE)$/);
});
