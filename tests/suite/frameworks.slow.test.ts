import { expect, test } from 'vitest';
import { expectRefusal } from '../support/judging.ts';
import { ADD, failuresOf, judgeByTests, load } from './support.ts';

const LIBRARY = `${ADD}
export const later = (value, ms) => new Promise((resolve) => setTimeout(resolve, ms, value));
export function fail() { throw new TypeError('no'); }
export const greet = () => console.log('hello');`;

const COMMON = `
const order = [];
describe('outer', () => {
  beforeAll(() => { order.push('all'); });
  beforeEach(() => { order.push('each'); });
  afterEach(() => { order.push('after'); });
  it('first', () => expect(order).toEqual(['all', 'each']));
  describe('inner', () => it('second', () => expect(order).toEqual(['all', 'each', 'after', 'each'])));
});
it.each([[1, 2, 3], [2, 2, 4]])('%i + %i', (a, b, sum) => expect(add(a, b)).toBe(sum));
describe.each([{ n: 1 }])('with $n', ({ n }) => test('doubles', () => expect(add(n, n)).toBeCloseTo(2)));
test.each\`\na | b\n\${1} | \${2}\`('table $a', ({ a, b }) => expect(add(a, a)).toBe(b));
test('async', async () => { expect.assertions(1); await expect(later(1, 5)).resolves.toBe(1); });
test('asymmetric', () => expect({ a: [add(1, 1)] }).toEqual({ a: expect.arrayContaining([expect.any(Number)]) }));
expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => 'odd' }) });
test('extend', () => { expect(add(1, 1)).toBeEven(); expect(add(1, 2)).not.toBeEven(); });
test('spies', () => {
  const log = helper.spyOn(console, 'log').mockImplementation(() => {});
  greet();
  expect(log).toHaveBeenCalledWith('hello');
  helper.restoreAllMocks();
  expect(helper.fn(add)(1, 1)).toBe(2);
});
test('fake timers', async () => {
  helper.useFakeTimers();
  const value = later(7, 3600_000);
  await helper.advanceTimersByTimeAsync(3600_000);
  expect(await value).toBe(7);
  helper.useRealTimers();
});
`;
const IMPORT = "import { add, later, fail, greet } from './lib';";

test('jest files pass a right solution, with globals or imports', async () => {
  const own = `
    test('done', (done) => { later(1, 5).then(() => done()); });
    test('only the message of an error counts', () => expect(fail).toThrow(new Error('no')));
    test('older names', async () => { expect(jest.fn()).not.toBeCalled(); await expect(later().then(fail)).rejects.toThrowError('no'); });
    test.failing('failing', () => expect(add(1, 1)).toBe(3));
    for (var i = 0; i < 2; i++) describe('at once', () => { const seen = i; it('sees its own turn', () => expect(seen).toBeLessThan(2)); });`;
  const { results } = await judgeByTests(
    {
      'globals.test.js': `const { add, later, fail, greet } = require('./lib'); const helper = jest; ${COMMON}${own}`,
      'imports.spec.ts': `\ufeffimport { describe, it, test, expect, jest as helper } from '@jest/globals';\r\n${IMPORT}${COMMON}`,
    },
    { 'mine.ts': LIBRARY },
  );
  expect(failuresOf(results['mine.ts'])).toEqual([]);
  expect(results['mine.ts'].cases).toHaveLength(28);
  expect(results['mine.ts'].cases.map(({ name }) => name)).toContain('tests/imports.spec.ts > with 1 > doubles');
});

test('vitest files do too, by its own rules', async () => {
  const own = `
    const { add: again } = await import('./lib.js');
    test('top-level await', () => expect(again).toBe(add));
    test('chai', () => { expect(add(1, 1)).to.equal(2); assert.isAbove(add(1, 1), 1); expect(1).toBeOneOf([1]); });
    test('the type of an error counts', () => expect(fail).not.toThrow(new Error('no')));
    test.extend({ n: 2 })('fixture', ({ n }) => expect(add(n, n)).toBe(4));
    describe.concurrent('together', () => { it('a', async () => expect(await later(1, 5)).toBe(1)); it('b', () => {}); });`;
  const { results } = await judgeByTests(
    {
      'a.test.ts': `import { describe, it, test, expect, assert, vi as helper } from 'vitest';${IMPORT}${COMMON}${own}`,
    },
    { 'mine.ts': LIBRARY },
  );
  expect(failuresOf(results['mine.ts'])).toEqual([]);
  expect(results['mine.ts'].cases).toHaveLength(17);
});

test.each(['@jest/globals', 'vitest'])('each way to fail is that test’s failure, under %s', async (framework) => {
  const tests = `import { describe, it, expect, beforeAll } from '${framework}';${IMPORT}
    it('wrong', () => { greet(); expect([add(1, 1)]).toEqual([3]); });
    it('throws', () => fail());
    it('too few assertions', () => { expect.assertions(2); expect(1).toBe(1); });
    it('rejects unheard', () => { Promise.reject(new Error('lost')); });
    it('waits too long', () => later(1, 60_000), 50);
    describe('hook', () => { beforeAll(() => fail()); it('a', () => {}); it('b', () => {}); });
    describe('body', () => { it('before', () => {}); fail(); it('after', () => {}); });
    it('right', () => expect(add(1, 1)).toBe(2));`;
  const { verdicts, results } = await judgeByTests({ 'a.test.ts': tests }, { 'mine.ts': LIBRARY });
  expect(verdicts['mine.ts']).toBe('WA RE WA RE TLE RE RE AC RE AC');
  const [wrong, thrown] = results['mine.ts'].cases;
  expect(wrong).toMatchObject({ location: { file: 'hw/a.test.ts', line: 2 }, printed: 'hello' });
  expect(wrong.details).toMatch(/- +3,\n\+ +2,/);
  expect(thrown).toMatchObject({ message: 'TypeError: no', location: { file: 'mine.ts', line: 3 } });
  expect(thrown.printed).toBeUndefined();
});

test('modules are strict and scripts are not, as under jest', async () => {
  const tests = `import { frozen, thaw } from './lib';
    it('in the test', () => expect(() => { frozen.a = 2; }).toThrow(TypeError));
    it('in the solution', () => expect(thaw).toThrow(TypeError));`;
  const { verdicts, results } = await judgeByTests(
    { 'a.test.js': tests },
    {
      'module.js': 'export const frozen = Object.freeze({ a: 1 }); export function thaw() { frozen.a = 2; }',
      'script.js': 'frozen = exports.frozen = Object.freeze({ a: 1 }); exports.thaw = () => { frozen.a = 2; };',
    },
  );
  expect(verdicts).toEqual({ 'module.js': 'AC AC', 'script.js': 'AC WA' });
  expect(results['module.js'].limits).toMatchObject({ timeMs: 10_000, memoryMiB: 1024 });
});

test('skipped tests are left out and counted, or run if asked', async () => {
  const problem = {
    'a.test.js': `import { add } from './lib'; it('a', () => {}); xit('b', () => expect(add(1, 1)).toBe(3));
      describe.skip('c', () => it('d', () => {})); it.todo('e');`,
  };
  const plain = await judgeByTests(problem, { 'mine.js': ADD });
  expect(plain.verdicts['mine.js']).toBe('AC');
  expect(plain.report.notices.join('\n')).toMatch(/2 tests skipped.*--run-skipped.*\n.*1 test with no body/);
  expect((await judgeByTests(problem, { 'mine.js': ADD }, ['--run-skipped'])).verdicts['mine.js']).toBe('AC WA AC');
  const configured = await judgeByTests({ ...problem, 'problem.yaml': 'runSkipped: true' }, { 'mine.js': ADD });
  expect(configured.verdicts['mine.js']).toBe('AC WA AC');
});

test.each([
  ["jest.mock('./other');", /a.test.ts:2 needs a module mock \(jest.mock\)/, /provided/],
  ["it('a', () => { vi.doMock('./other'); });", /needs a module mock \(vi.doMock\)/, /provided/],
  ["import * as all from './lib'; it('a', () => { jest.spyOn(all, 'f'); });", /a spy on an ES module/, /argument/],
  ["it('a', () => { document.body.innerHTML = ''; });", /needs a DOM \(document\)/, /no page/],
  ['/** @vitest-ENVIRONMENT jsdom */'.toLowerCase(), /needs a DOM/, /no page/],
  ["it('a', () => expect(f).toMatchSnapshot());", /needs a snapshot/, /toEqual/],
  ["it('a', () => expect(f).not.toBeArray());", /a matcher from a plugin \(toBeArray\)/, /expect.extend/],
  ["import { execSync } from 'node:child_process'; execSync;", /a second process/, /args/],
  ["import pad from 'left-pad'; pad;", /left-pad, which is not an allowed package/, /--package left-pad/],
  ["it('a', () => {", /a.test.ts:2 does not compile/, /problem's fault/],
  ["it.skip('a', () => f);", /has no test to run/, /--run-skipped/],
  ["throw new Error('oops');", /a.test.ts:2 fails as it loads: Error: oops/, /Fix it/],
  [
    "for (const each of f) it('a', () => each);",
    /How many tests .* depends on the solution/,
    /reference.ts.*problem.yaml/,
  ],
])('%s is refused as the problem’s fault', async (code, complaint, fix) => {
  expectRefusal(await load({ 'a.test.ts': `import { f } from './lib'; () => f;\n${code}` }), complaint, fix);
});

test('a list that depends on the solution is taken from the reference, so a short one does not pay', async () => {
  const { verdicts } = await judgeByTests(
    {
      'problem.yaml': '',
      'a.test.ts':
        "import { SIZES } from './lib'; SIZES.forEach((size) => it('size ' + size, () => expect(size).toBeLessThan(9)));",
      'reference.ts': 'export const SIZES = [1, 2, 3];',
    },
    { 'same.ts': 'export const SIZES = [3, 2, 1];', 'short.ts': 'export const SIZES = [1];' },
  );
  expect(verdicts).toEqual({ 'same.ts': 'AC AC AC', 'short.ts': 'AC WA WA' });
});
