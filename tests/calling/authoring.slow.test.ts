import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { filesUnder, generatorOf } from '../support/workspace.ts';
import { problemWith } from './support.ts';

test.each(['function', 'class', 'driver'])('new --kind %s passes verify, and stress screens it', async (kind) => {
  const folder = folderWith();
  expect((await tiltyard(folder, ['new', 'mine', '--kind', kind])).exitCode).toBe(0);
  expect((await tiltyard(folder, ['verify', 'mine', '--fail-fast'])).exitCode).toBe(0);
  const wrong = Object.keys(filesUnder(folder)).find((path) => path.includes('wrong-answer'));
  const { report } = await tiltyardJson(folder, ['stress', 'mine', wrong, '--seed', '1', '--shrink-time', '0.5']);
  expect(report).toMatchObject({ path: 'fast', counterexample: { verdict: 'WA' } });
  expectRefusal(await tiltyard(folder, ['export', 'mine']), /Kattis package only runs whole programs/, /include/);
});

test("a reference's own throw becomes an answer, and its bug does not", async () => {
  const folder = problemWith(
    'call: f',
    {},
    {
      'p/generator.ts': generatorOf("a: '1', b: '-1'"),
      'p/reference.ts': "function f(n) { if (n < 0) throw new RangeError('negative'); return new Set([BigInt(n)]); }",
    },
  );
  await tiltyard(folder, ['generate', 'p']);
  expect(filesUnder(folder)).toMatchObject({ 'p/testcases/a.out': 'new Set([1n])\n', 'p/testcases/b.out': 'throws\n' });
  writeFiles(folder, { 'p/brute-force.ts': 'export default () => new Set([2n]);' });
  expect((await tiltyard(folder, ['verify', 'p'])).stdout).toContain(
    'says new Set([2n]), but the reference says new Set([1n])',
  );
  writeFiles(folder, { 'p/reference.ts': '\nconst f = (n) => n.x.y;' });
  expectRefusal(
    await tiltyard(folder, ['generate', 'p']),
    /reference.ts:2 failed on [ab]: TypeError/,
    /problem's fault/,
  );
  writeFiles(folder, { 'p/reference.ts': 'var zero = null.x;\nfunction f() { return zero; }' });
  expectRefusal(await tiltyard(folder, ['generate', 'p']), /reference.ts:1 failed/, /problem's fault/);
  writeFiles(folder, { 'p/generator.ts': generatorOf("a: '1 2'") });
  expectRefusal(await tiltyard(folder, ['generate', 'p']), /invalid input for a.*line 1/, /generator.ts/);
});

test('stress judges a method that no stored case has as run would, and verify names those not compared', async () => {
  const stack = (push) => `class Stack { all = []; push = (x) => ${push}; top = () => this.all.at(-1); }`;
  const folder = problemWith(
    'call: Stack',
    { 1: ['["Stack","top"]\n[[],[]]', '[null,null]'] },
    {
      'p/generator.ts': String.raw`import { defineGenerator } from 'tiltyard/authoring';
        export default defineGenerator({ cases: {}, random: () => '["Stack","push","top"]\n[[],[5],[]]\n' });`,
      'p/reference.ts': stack('void this.all.push(x)'),
      'right.js': stack('this.all.push(x)'),
      'wrong.js': stack('this.all.push(-x)'),
    },
  );
  const found = async (file) =>
    (await tiltyardJson(folder, ['stress', 'p', file, '--runs', '2', '--shrink-time', '0.1'])).report.counterexample;
  expect(await found('right.js')).toBeFalsy();
  expect(await found('wrong.js')).toMatchObject({ verdict: 'WA' });
  expect((await tiltyardJson(folder, ['verify', 'p'])).report.notices.join()).toMatch(/not compared.*: top\./);
});

test('--shrink edits values, keeps to the validator, and follows a crash', async () => {
  const folder = problemWith(
    'call: f',
    { 1: ['[[5, 60], [70, 8, 900]]\n{"word": "a, b]"}\n', '0'] },
    {
      'p/reference.ts': 'const f = () => 0;',
      'p/validator.ts': "export default (input) => { input.check(input.value().length === 2, 'two'); input.value(); };",
      'mine.js': "function f(rows) { if (rows.flat().some((n) => n > 100)) throw new Error('large'); return 0; }",
    },
  );
  const { report } = await tiltyardJson(folder, ['run', 'p', 'mine.js', '--shrink', '--shrink-time', '60']);
  expect(report.results[0].counterexample).toMatchObject({ verdict: 'RE', input: '[[],[101]]\n{"word":""}\n' });
});
