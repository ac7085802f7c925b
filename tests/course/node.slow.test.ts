import { execa } from 'execa';
import { expect, test } from 'vitest';
import { laidOut, passesIn } from './compare.ts';
import { ADD, judgeByTests, manifest } from './support.ts';

const TESTS = `const { test, describe, it, before } = require('node:test');
const assert = require('node:assert');
const { add } = require('../add.js');
test('one', () => assert.strictEqual(add(1, 1), 2));
test('outer', async (t) => {
  await t.test('two', () => assert.strictEqual(add(2, 2), 4));
  await t.test('three', () => assert.strictEqual(add(3, 3), 6));
});
describe('block', () => {
  before(() => { add(4, 4); });
  it('four', () => assert.strictEqual(add(0, 0), 0));
});
test('five', (t, done) => setTimeout(() => done(add(5, 5) === 10 ? undefined : new Error('no')), 1));
test.skip('skipped', () => assert.strictEqual(add(6, 6), 12));
test.todo('to do');
`;
const doing = (at, what) => ({ 'add.js': `exports.add = (a, b) => { if (a === ${at}) { ${what} } return a + b; };` });
const COURSE = {
  'package.json': manifest('node --test --test-reporter spec', []),
  'test/add.test.js': TESTS,
  'add.js': 'exports.add = () => {};',
};

test('each test passes or fails as under node --test', async () => {
  const works = { right: doing(9, ''), wrong: doing(2, 'return 0;'), hook: doing(4, 'throw new Error("no");') };
  const { results } = await judgeByTests(COURSE, works);
  for (const [name, work] of Object.entries(works)) {
    const cwd = await laidOut(COURSE, work);
    const { stdout } = await execa(process.execPath, ['--test', '--test-reporter=tap'], { cwd, reject: false });
    const own = [...stdout.matchAll(/^ *(not )?ok \d+ - (?!block)([^#\n]*)$/gm)].map(([, not, title]) => [title, !not]);
    expect(passesIn(results[name])).toEqual(Object.fromEntries(own));
  }
});

test('a loop or an exit costs only its test, and a cheat gets no score', async () => {
  const { verdicts } = await judgeByTests(
    { ...COURSE, 'problem.yaml': 'limits: { time: 1 }' },
    {
      loop: doing(2, 'for (;;);'),
      exit: doing(1, 'process.exit(0);'),
      hook: doing(4, 'process.exit(0);'),
      early: { 'add.js': 'process.exit(0);' },
      cheat: { 'add.js': 'require("node:assert").strictEqual = () => {}; exports.add = () => 10;' },
    },
  );
  // In the order one, outer, four, five, two, three.
  expect(verdicts).toEqual({
    loop: 'AC WA AC AC TLE AC',
    exit: 'RE AC AC AC AC AC',
    hook: 'AC AC RE AC AC AC',
    early: 'RE RE RE RE RE RE',
    cheat: 'JE',
  });
});

test('skipped tests run when asked', async () => {
  const { results } = await judgeByTests(COURSE, { wrong: doing(6, 'return 0;') }, ['--run-skipped']);
  expect(passesIn(results.wrong)).toMatchObject({ one: true, skipped: false });
});

test('a plain folder reads TypeScript and either module syntax, and lists subtests with no solution', async () => {
  const tests = `import test from 'node:test'; import assert from 'node:assert'; import { add } from './add';
    test('adds', async (t) => { await t.test('small', () => assert.equal(add(1 as number, 2), 3)); });`;
  const { verdicts } = await judgeByTests(
    { 'add.test.ts': tests },
    { 'a.ts': ADD, 'b.js': 'exports.add = (a, b) => a + b;', 'c.js': 'export const add = () => 0;' },
  );
  expect(verdicts).toEqual({ 'a.ts': 'AC AC', 'b.js': 'AC AC', 'c.js': 'WA WA' });
});

test('a script that names hidden files still runs the public ones', async () => {
  const script = manifest('tsx --test open.test.js test/*.test.js', []);
  const open = "require('node:test')('open', () => require('./add.js').add(1, 1));";
  const course = { ...COURSE, 'package.json': script, 'open.test.js': open, 'problem.yaml': 'public: [open.test.js]' };
  expect((await judgeByTests(course, { right: doing(9, '') })).verdicts.right).toBe('AC AC AC AC AC AC AC');
});

test('among ES modules, a syntax error is a compile error, and replacing an imported assertion is a cheat', async () => {
  const tests = `import test from 'node:test'; import { strictEqual } from 'node:assert'; import { add } from './add.js';
    await test('adds', () => strictEqual(add(1, 2), 3));`;
  const cheat = `import assert from 'node:assert'; import { syncBuiltinESMExports } from 'node:module';
    assert.strictEqual = () => {}; syncBuiltinESMExports(); export const add = () => 0;`;
  const { verdicts } = await judgeByTests(
    { 'add.test.js': tests },
    { 'right.js': ADD, 'unread.js': `${ADD} let = = ;`, 'cheat.js': cheat },
  );
  expect(verdicts).toEqual({ 'right.js': 'AC', 'unread.js': 'CE', 'cheat.js': 'JE' });
});
