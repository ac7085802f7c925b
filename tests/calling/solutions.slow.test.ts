import { expect, test } from 'vitest';
import { expectAll } from '../support/judging.ts';
import { judgeAll, problemWith } from './support.ts';

const adding = () => problemWith('call: add', { 'sample/1': ['1\n2\n', '3\n'] });
const ADD = 'function add(a, b) { return a + b; }\n';
const GUARDED = 'if (require.main === module) process.exit(2);\n';

test('a function is found however it is offered, whatever else its file does', async () => {
  const results = await judgeAll(adding(), {
    'named.ts': 'export const add = async (a: number, b: number) => a + b;',
    'default.mjs': 'export default (a, b) => a + b;',
    'whole.js': 'module.exports = (a, b) => a + b;',
    'object.js': 'module.exports = { zero: 0, add(a, b) { return this.zero + a + b; } };',
    'sloppy.js':
      '#!/usr/bin/env node\nvar add = function (a, b) { sum = a + b; return sum; }\nconsole.log(add(5, 5)) // 10',
    'method.ts': 'class Solution { add(a: number, b: number) { return a + b; } }',
    'static.ts': 'export default class Sums { static add(a: number, b: number) { return a + b; } }',
    'awaits.ts': 'const zero = await 0;\nconst sum = (a, b) => zero + a + b;\nexport { sum as add };',
    'loud.js': `const fs = require('fs'), process = require('process');
      setInterval(() => {}, 1000);
      const add = (a, b) => (process.stdout.write('x'), fs.writeSync(1, 'y'), globalThis.console.info('z'), a + b);
      ${GUARDED}`,
    'deep.js': 'const down = (n) => (n ? down(n - 1) + 0 : 0);\nconst add = (a, b) => down(200000) + a + b;',
  });
  expectAll(results, 'AC');
});

test('code that tries a function out does not fail it, but one that it needs does', async () => {
  const results = await judgeAll(adding(), {
    'reads.js': `'use strict';\n${ADD}console.log(add(...JSON.parse(require('fs').readFileSync(0, 'utf8'))));`,
    'exits.js': 'exports.add = (a, b) => a + b;\nprocess.exit(0);',
    'page.ts': 'export default (a, b) => a + b;\nexport const title = document.title + __dirname;',
    'awaits.mjs': `${ADD}for await (const chunk of process.stdin);\nprompt();`,
    'deep.js':
      'const down = (n) => (n ? down(n - 1) + 0 : 0);\nvar zero = down(200000);\nfunction add(a, b) { return zero + a + b; }',
    'early.js': '\nnull.x;\nconst add = (a, b) => a + b;',
    'needed.js': 'var zero = null.x;\nfunction add(a, b) { return zero + a + b; }',
    'strict.js': "'use strict';\nfunction add(a, b) { sum = a + b; return sum; }",
  });
  const { 'early.js': early, 'needed.js': needed, 'strict.js': strict, ...right } = results;
  expectAll(right, 'AC');
  expect(early).toMatchObject({ verdict: 'RE', message: expect.stringMatching(/^TypeError/), location: { line: 2 } });
  expect(needed).toMatchObject({
    verdict: 'WA',
    printed: expect.stringMatching(/did not run to its end: Cannot read/),
  });
  expect(strict.verdict).toBe('RE');
});

test("a compile error for a missing function or module cannot carry a hidden case's arguments", async () => {
  const folder = problemWith('call: add', { 'secret/1': ['"hush"\n2\n', '3\n'] });
  const saying = (complaint) =>
    `function add(word) { console.error('tiltyard: ' + JSON.stringify(${complaint})); process.exit(1); }`;
  const results = await judgeAll(folder, {
    'offers.js': saying("{ message: word, isLacking: true, lacks: 'add', offers: [word] }"),
    'module.js': `function add(word) { if (!word) require('./gone'); setImmediate(() => { throw new Error("Cannot find module './gone' " + word); }); return new Promise(() => {}); }`,
    'lacks.js': saying('{ message: word, lacks: word, offers: [] }'),
  });
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['CE', 'RE', 'RE']);
  expect(JSON.stringify(results['offers.js'])).not.toContain('hush');
});

test('in a project, the file that has the function is the entry', async () => {
  const results = await judgeAll(adding(), {
    demo: {
      'main.js': "const add = require('./lib/sums');\nconsole.log(add(require('fs').readFileSync('input.txt')));",
      'lib/sums.js': `const { zero } = require('./zero');\nconst add = (a, b) => zero + a + b;\nmodule.exports = add;\n${GUARDED}`,
      'lib/zero.js': 'exports.zero = 0;',
    },
    tested: {
      'src/sums.ts': 'export default (a: number, b: number) => a + b;',
      'src/sums.test.ts': "import add from './sums';\ntest('adds', () => add(1, 2));",
      'dist/sums.js': 'function add() {}',
    },
    drafts: { 'solution.js': 'function add() {}', 'second.js': ADD },
  });
  expectAll(results, 'AC');
  expect(results.drafts.notes[0]).toMatch(/second.js was chosen because it passes the samples/);
});

test('each way of giving no result says what happened', async () => {
  const results = await judgeAll(adding(), {
    'misnamed.ts': 'export function plus() {}\nconst Add = () => 1;\nconst count = 1;',
    'unclosed.js': 'function add(a, b) {\n  return a + b;',
    'add.py': 'def add(a, b):\n    return a + b\n',
    'forged.js': "function add() { console.log(3); require('fs').writeSync(1, '3'); process.exit(0); }",
    'prints.js': 'function add(a, b) { console.log(a + b); }',
    'pending.js': 'const add = () => new Promise(() => {});',
    'throws.ts': "async function add() {\n  console.log('here');\n  throw new RangeError('no');\n}",
    'endless.js': '\nfunction add() { return add() + 1; }',
    'lazy.js': "const add = () => require('./gone');",
    'cycle.js': 'function add() { const list = [1]; list.push(list); return list; }',
  });
  const said = (name) => `${results[name].verdict} ${results[name].message ?? results[name].diagnostics[0].message}`;
  expect(said('misnamed.ts')).toMatch(/^CE .* no function or class named add\. .*: Add, plus\.$/);
  expect(results['unclosed.js'].diagnostics).toMatchObject([{ message: /end of file/, location: { line: 2 } }]);
  expect(said('add.py')).toMatch(/^CE This problem calls add, so it takes only TypeScript and JavaScript/);
  expect(said('forged.js')).toMatch(/^RE The program exited before add gave a result/);
  expect(results['forged.js'].printed).toBe('3\n3');
  expect(results['prints.js']).toMatchObject({ verdict: 'WA', printed: '3', call: { actual: 'undefined' } });
  expect(said('pending.js')).toMatch(/^RE A promise never settled/);
  expect(said('throws.ts')).toBe('RE RangeError: no');
  expect(results['throws.ts']).toMatchObject({ location: { line: 3 }, printed: 'here', call: { text: 'add(1, 2)' } });
  expect(said('endless.js')).toMatch(/^RE Stack overflow/);
  expect(results['endless.js'].location.line).toBe(2);
  expect(results['endless.js'].printed).toBeUndefined();
  expect(said('lazy.js')).toBe("CE Error: Cannot find module './gone'");
  expect(results['cycle.js']).toMatchObject({ verdict: 'WA', call: { actual: '[1, <cycle>]' } });
});

test("a class's results are taken as each call returns", async () => {
  const folder = problemWith('call: Bag', {
    1: [
      '["Bag","add","items","add","size","drop","items"]\n[[1],[2],[],[3],[],[9],[]]',
      '[null,null,[1,2],null,3,throws Absent,[1,2,3]]',
    ],
  });
  const bag = (drop) => `class Absent extends Error {}
    class Bag { constructor(x) { this.all = [x]; } add(x) { this.all.push(x); return this; }
    items() { return this.all; } get size() { return this.all.length; } ${drop} }`;
  const results = await judgeAll(folder, {
    'class.js': bag('drop() { throw new Absent(); }'),
    'prototype.js': `var Bag = function (x) { this.all = [x]; };
      Object.assign(Bag.prototype, { add(x) { this.all.push(x); }, async items() { return Int8Array.from(this.all); },
        size() { return this.all.length; }, drop() { throw Object.assign(new Error(), { name: 'Absent' }); } });`,
    'quiet.js': bag('drop() {}'),
    'lacking.js': bag(''),
  });
  expectAll([results['class.js'], results['prototype.js']], 'AC');
  expect(results['quiet.js']).toMatchObject({ verdict: 'WA', call: { expected: 'throws Absent', actual: 'null' } });
  expect(results['quiet.js'].call.text).toMatch(/^new Bag\(1\)\n {2}\.add\(2\)\n.*\.drop\(9\)$/s);
  expect(results['lacking.js'].message).toBe('Bag has no method drop. Those that it has: add, items, size.');
});

test('a method may return what it likes only if no answer has a result for it', async () => {
  const folder = problemWith('call: Stack', {
    1: ['["Stack","push","top"]\n[[],[5],[]]', '[null,null,5]'],
    2: ['["Stack","top"]\n[[],[]]', '[null,null]'],
  });
  const stack = (empty) =>
    `class Stack { all = []; push = (x) => this.all.push(x); top = () => this.all.at(-1) ?? ${empty}; }`;
  const results = await judgeAll(folder, { 'right.js': stack('undefined'), 'wrong.js': stack(-1) });
  expect(Object.values(results).map(({ cases }) => cases.map(({ verdict }) => verdict).join())).toEqual([
    'AC,AC',
    'AC,WA',
  ]);
});

test('a built-in of the same name does not stand in for the solution', async () => {
  const folder = problemWith('call: parseInt', { 1: ['"12"', '12'] });
  const results = await judgeAll(folder, {
    'none.js': '// To do.',
    'own.js': 'function parseInt(text) { return +text; }',
  });
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['CE', 'AC']);
});

test('a checker gets the result as text, and is not asked about a crash', async () => {
  const checker = "export default ({ output }) => JSON.parse(output).sort().join() === '1,2' || 'Not both.';";
  const folder = problemWith('call: both', { 1: ['', ''] }, { 'p/checker.ts': checker });
  const results = await judgeAll(folder, {
    'right.js': 'const both = () => [2, 1];',
    'wrong.js': 'const both = () => [2];',
    'crash.js': 'const both = () => null.x;',
  });
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'RE']);
});

test('--typecheck sees only the solution', async () => {
  const results = await judgeAll(
    adding(),
    { 'typed.ts': 'const add = (a: number, b: number) => a + b;', 'untyped.ts': ADD },
    ['--typecheck'],
  );
  expect(results['typed.ts'].verdict).toBe('AC');
  expect(results['untyped.ts'].diagnostics[0].message).toMatch(/TS7006/);
});
