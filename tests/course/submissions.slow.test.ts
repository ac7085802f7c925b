import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, loadProblem } from '../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { ADD, judgeByTests } from './support.ts';

const ADDS = "import { add } from '../src/math.js'; it('adds', () => expect(add(1, 2)).toBe(3));";
const WRONG = 'export const add = () => 0;';

test('the module is found however the work is laid out, and the teacher’s copy is never used', async () => {
  const { verdicts } = await judgeByTests(
    { 'test/math.test.ts': ADDS, 'src/math.ts': ADD },
    {
      'any name.mjs': ADD,
      'commonjs.js': 'module.exports = { add: (a, b) => a + b }; if (require.main === module) process.exit(1);',
      'awaits.ts': `await 0; ${ADD}`,
      'guarded.js': `${ADD} if (process.env.NODE_ENV !== 'test') process.exit(1);`,
      same: {
        'src/math.ts': "export * from './parts/add';",
        'src/parts/add.ts': ADD,
        'src/index.ts': 'process.exit(1);',
      },
      wrapped: { 'hw1/src/Math.js': ADD, 'hw1/old/math.js': WRONG },
      flat: { 'math.ts': ADD, 'main.ts': "import { add } from './math'; console.log(add(1, 1));" },
      folder: { 'src/math/index.ts': ADD },
      built: { 'src/math.ts': ADD, 'dist/src/math.js': WRONG },
      renamed: { 'mine.ts': ADD, 'mine.test.ts': "import './mine';", 'jest.config.js': '' },
      ownTests: { 'src/math.ts': WRONG, 'test/math.test.ts': "it('adds', () => {});" },
      'empty.ts': '',
      'python.py': 'def add(a, b): return a + b',
    },
  );
  expect(Object.entries(verdicts).filter(([, verdict]) => verdict !== 'AC')).toEqual([
    ['ownTests', 'WA'],
    ['empty.ts', 'RE'],
    ['python.py', 'CE'],
  ]);
});

const TWO_MODULES = {
  'all.test.ts': `import { add, half } from './math'; import { shout } from './text';
    it('add', () => expect(add(1, 2)).toBe(3));
    it('half refuses', () => expect(() => half('x')).toThrow());
    describe('block', () => { const two = half(4); it('half', () => expect(two).toBe(2)); });
    it('shout', () => expect(shout('a')).toBe('A'));`,
};
const MATH = `${ADD} export const half = (n) => Number(BigInt(n)) / 2;`;
const TEXT = 'export const shout = (text) => text.toUpperCase();';

test('what is missing or broken fails only the tests that use it, and says what is there', async () => {
  const { verdicts, results, folder } = await judgeByTests(TWO_MODULES, {
    whole: { 'math.ts': MATH, 'text.ts': TEXT },
    misspelt: { 'math (1).ts': MATH, 'Text_.ts': TEXT },
    noExport: { 'math.ts': ADD, 'text.ts': TEXT },
    noFile: { 'math.ts': MATH },
    broken: { 'math.ts': MATH, 'text.ts': 'export const shout = (' },
    throws: { 'math.ts': MATH, 'text.ts': "throw new Error('early'); export const shout = 1;" },
    allBroken: { 'math.ts': '(', 'text.ts': '(' },
    unnamed: { 'a.ts': MATH, 'b.ts': TEXT, 'text.ts': TEXT },
  });
  expect(verdicts).toEqual({
    whole: 'AC AC AC AC',
    misspelt: 'AC AC AC AC',
    noExport: 'AC RE RE AC',
    noFile: 'AC AC AC RE',
    broken: 'AC AC AC RE',
    throws: 'AC AC AC RE',
    allBroken: 'CE',
    unnamed: 'RE RE RE AC',
  });
  expect(results.noExport.cases[2].message).toBe('math has no export named half. It exports add.');
  expect(results.noFile.notes).toEqual(['It has no text, which the tests import.']);
  expect(results.broken.cases[3].message).toMatch(/^broken\/text.ts:1 does not compile/);
  expect(results.unnamed.notes.join(' ')).toMatch(/unnamed\/a.ts.* was not graded/);
  expectRefusal(await tiltyard(folder, ['run', './hw', 'unnamed/a.ts']), /The tests import math, text/, /Name/);
});

test('provided files are the teacher’s, and both sides share one copy of each', async () => {
  const problem = {
    'problem.yaml': 'provided: [src/node, fixtures/, check.ts]',
    'src/node.ts': 'export class Node { constructor(public value: number) {} }',
    'fixtures/cases.json': '[1, 2]',
    'fixtures/name.txt': 'three',
    'check.ts': 'export const check = (node, value) => expect(node.value).toBe(value);',
    'list.test.ts': `import { readFileSync } from 'fs'; import cases from './fixtures/cases.json'; import { check } from './check';
      import { Node } from './src/node'; import { make } from './src/list';
      it.each(cases)('makes %d', (n) => { expect(make(n)).toBeInstanceOf(Node); check(make(n), n); });
      it('reads', () => expect(readFileSync(__dirname + '/fixtures/name.txt', 'utf8')).toBe('three'));`,
  };
  const list = "import { Node } from './node'; export const make = (n) => new Node(n);";
  const { verdicts } = await judgeByTests(problem, {
    'lone.ts': list,
    deep: { 'hw/src/list.ts': list, 'hw/src/node.js': 'throw 1;' },
    edited: { 'src/list.ts': list.replace('Node(n)', 'Node(0)'), 'check.ts': 'export const check = () => {};' },
  });
  expect(verdicts).toEqual({ 'lone.ts': 'AC AC AC', deep: 'AC AC AC', edited: 'WA WA AC' });
});

test('a helper that is not listed as provided is named, with the cure', async () => {
  const { results } = await judgeByTests(
    {
      'a.test.ts': "import { add } from './math'; import { N } from './data'; it('a', () => add(N, N));",
      'data.ts': 'export const N = 1;',
    },
    { 'math.ts': ADD },
  );
  expect(results['math.ts'].notes[0]).toMatch(/It has no data.*provided/);
});

test('type errors count only if asked, and never quote a test', async () => {
  const solutions = { 'typed.ts': 'export const add = (a: number, b: number): number => a + b;', 'loose.ts': ADD };
  const { verdicts, results } = await judgeByTests({ 'test/a.test.ts': ADDS }, solutions, ['--typecheck']);
  expect(verdicts).toEqual({ 'typed.ts': 'AC', 'loose.ts': 'CE' });
  expect(results['loose.ts'].diagnostics[0].location.file).toBe('loose.ts');
});

test('tests and solutions may import an allowed package', async () => {
  const { folder } = await judgeByTests({ 'test/a.test.ts': ADDS }, { 'mine.ts': ADD });
  writeFiles(folder, {
    'node_modules/three/package.json': '{ "name": "three", "version": "1.0.0" }',
    'node_modules/three/index.js': 'module.exports = class Three {};',
    'hw/test/a.test.ts':
      "import Three from 'three'; import { make } from '../lib'; it('a', () => expect(make()).toBeInstanceOf(Three));",
    'mine.ts': "import Three from 'three'; export const make = () => new Three();",
  });
  expect((await tiltyard(folder, ['run', './hw', 'mine.ts', '--package', 'three'])).stdout).toContain('✓ AC');
});

test('a forgotten export is named, and a file of the starter code is no reason to look', async () => {
  const tests = "const add = require('./src/add'); it('adds', () => expect(add(1, 1)).toBe(2));";
  const [declared, page] = ['const add = (a, b) => a + b;', 'document.title = 1;'];
  const work = { 'src/add.js': `${declared} module.exports = add;`, 'src/page.js': page };
  const { results } = await judgeByTests(
    { 'add.test.js': tests, 'src/page.js': page },
    { 'forgot.js': declared, usual: work, extra: { ...work, 'src/better.js': declared } },
  );
  expect(results['forgot.js'].cases[0].message).toBe('TypeError: add is not a function; src/add exports nothing');
  expect(results.usual.notes).toEqual(['Set aside: usual/src/page.js (not used by the program).']);
  expect(results.extra.notes).toContain('The tests import src/add, so extra/src/better.js was not graded.');
});

test("a test that forbids comments does not find the compiler's", async () => {
  const tests = `import { make, mark } from './lib';
    it('has none', () => expect(String(make)).not.toContain('/*'));
    it('keeps text', () => expect(mark ?? '/*').toMatch(/^\\/\\*/));`;
  const { verdicts } = await judgeByTests(
    { 'lib.test.js': tests },
    {
      'plain.js': 'export const make = () => new Map(), mark = null;',
      'quotes.js': "export const make = () => 1, mark = '/* @__PURE__ */';",
    },
  );
  expect(verdicts).toEqual({ 'plain.js': 'AC AC', 'quotes.js': 'AC AC' });
});

test("a student's test is never the teacher's, even if the class lies in the problem and it has the more usual name", async () => {
  const wanting = (sum) => `it('adds', () => expect(require('./lib').add(1, 1)).toBe(${sum}));`;
  const folder = folderWith({ 'class/ann/lib.js': ADD, 'class/bob/lib.js': WRONG, 'class/bob/my.test.js': wanting(0) });
  expectRefusal(await tiltyard(folder, ['grade', '.', 'class']), /has no cases/, /add test files/);
  const verdicts = async () =>
    (await tiltyardJson(folder, ['grade', '.', 'class'])).report.results.map(({ verdict }) => verdict);
  writeFiles(folder, { 'test.js': wanting(2) });
  expect(await verdicts()).toEqual(['AC', 'WA']);
  writeFiles(folder, { 'class/bob/1.in': '1', 'class/bob/1.out': '' });
  expect(await verdicts()).toEqual(['AC', 'WA']);
  await expect(grade(await loadProblem(folder), join(folder, 'class'))).rejects.toThrow(/student's file.*bob.1.out/);
});
