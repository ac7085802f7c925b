import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, loadProblem } from '../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, under, writeFiles } from '../support/cli.ts';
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
    },
  );
  expect(Object.entries(verdicts).filter(([, verdict]) => verdict !== 'AC')).toEqual([
    ['ownTests', 'WA'],
    ['empty.ts', 'RE'],
  ]);
});

const TWO_MODULES = {
  'math.test.ts': `import { add, half } from './math';
    it('add', () => expect(add(1, 2)).toBe(3));
    it('half refuses', () => expect(() => half('x')).toThrowError(SyntaxError));`,
  'text.test.ts': "import { shout } from './text'; it('shout', () => expect(shout('a')).toBe('A'));",
};
const MATH = `${ADD} export const half = (n) => Number(BigInt(n)) / 2;`;
const TEXT = 'export const shout = (text) => text.toUpperCase();';

test('what is missing or broken fails only the files of tests that use it', async () => {
  const { verdicts, results, folder } = await judgeByTests(TWO_MODULES, {
    whole: { 'math.ts': MATH, 'text.ts': TEXT },
    misspelt: { 'math (1).ts': MATH, 'Text_.ts': TEXT },
    noExport: { 'math.ts': ADD, 'text.ts': TEXT },
    noFile: { 'math.ts': MATH },
    broken: { 'math.ts': MATH, 'text.ts': 'export const shout = (' },
    throws: { 'math.ts': MATH, 'text.ts': "throw new Error('early'); export const shout = 1;" },
    allBroken: { 'math.ts': '(', 'text.ts': '(' },
  });
  expect(verdicts).toEqual({
    whole: 'AC AC AC',
    misspelt: 'AC AC AC',
    noExport: 'AC WA AC',
    noFile: 'AC AC RE',
    broken: 'AC AC RE',
    throws: 'AC AC RE',
    allBroken: 'CE',
  });
  expect(results.noFile.notes).toEqual(['It has no text, which the tests import.']);
  expect(results.throws.cases[2]).toMatchObject({
    message: 'Error: early',
    location: { file: 'throws/text.ts', line: 1 },
  });
  writeFiles(folder, { 'unnamed.ts': MATH, 'other.py': '' });
  for (const name of ['unnamed.ts', 'other.py'])
    expectRefusal(await tiltyard(folder, ['run', './hw', name]), /The tests need math, text/, /Name/);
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
  expect(results['math.ts'].diagnostics[0].message).toMatch(/It lacks data.ts.*provided: \[data.ts\]/);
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

test("plain tests may use chai's style, a tsconfig's paths and a DOM, with nothing installed", async () => {
  const paths = '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }';
  const courses = [
    { 'a.test.js': "import { add } from './math'; it('adds', () => expect(add(1, 2)).to.equal(3));" },
    { 'a.test.ts': ADDS.replace('../src', '@'), 'tsconfig.json': paths },
    { 'test/a.test.ts': `/** @jest-${'environment'} jsdom */ document.title = 'a'; ${ADDS}` },
  ];
  for (const course of courses)
    expect((await judgeByTests(course, { 'right.ts': ADD, 'wrong.ts': WRONG })).verdicts).toEqual({
      'right.ts': 'AC',
      'wrong.ts': 'WA',
    });
});

test('a test that needs what its runner does not give is nobody’s zero', async () => {
  const { results } = await judgeByTests(
    { 'a.test.js': "require('./math'); it('a', () => expect(1).toBeOdd());" },
    { 'mine.js': ADD },
  );
  expect([results['mine.js'].verdict, results['mine.js'].diagnostics[0].message]).toEqual([
    'JE',
    expect.stringMatching(/toBeOdd is not a function/),
  ]);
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

const py = (...lines) => `${lines.join('\n')}\n`;
const SHOP_TESTS = {
  'tests/test_shop.py': py(
    'import unittest',
    'class Shop(unittest.TestCase):',
    '    def test_cart(self):',
    '        from src.cart import add',
    '        self.assertEqual(add(1, 2), 3)',
    '    def test_price(self):',
    '        from src.price import tax',
    '        self.assertEqual(tax(2), 4)',
  ),
  'problem.yaml': 'runner: unittest\nsubmitted: ["src/**"]',
};
const STUBS = { 'cart.py': py('def add(a, b):', '    pass'), 'price.py': py('def tax(a):', '    pass') };
const SOLVED = { 'cart.py': py('def add(a, b): return a + b'), 'price.py': py('def tax(a): return a * 2') };
const SHOP = { ...SHOP_TESTS, ...under('src', STUBS) };

test('the model answers in a copy of the repository earn nothing', async () => {
  const course = { ...SHOP, ...under('solution', SOLVED) };
  const { 'src/price.py': _, ...lacking } = course;
  const { verdicts } = await judgeByTests(course, {
    untouched: under('fork', course),
    lacking: { ...lacking, 'src/cart.py': SOLVED['cart.py'] },
    own: under('solution', SOLVED),
  });
  expect(verdicts).toEqual({ untouched: 'WA WA', lacking: 'AC RE', own: 'AC AC' });
});

test('the name of a folder does not decide between work, old work and starter code', async () => {
  const old = { 'cart.py': py('def add(a, b): return 0'), 'price.py': py('def tax(a): return 0') };
  const onWindows = Object.fromEntries(Object.entries(SHOP).map(([key, text]) => [key, text.replaceAll('\n', '\r\n')]));
  const { verdicts } = await judgeByTests(SHOP, {
    beside: { ...SHOP, ...under('mine', SOLVED) },
    windows: { ...onWindows, ...under('mine', SOLVED) },
    versions: { ...under('src', SOLVED), ...under('v1', old) },
  });
  expect(verdicts).toEqual({ beside: 'AC AC', windows: 'AC AC', versions: 'AC AC' });
});

test('a file that the work imports takes part, though it is named like a test', async () => {
  const { verdicts } = await judgeByTests(
    { 'test/math.test.ts': ADDS, 'src/math.ts': WRONG },
    {
      helper: {
        'src/math.ts': "export * from './test-utils';",
        'src/test-utils.ts': "export * from './add-spec';",
        'src/add-spec.ts': ADD,
        'src/test.ts': 'for (;;);',
      },
    },
  );
  expect(verdicts).toEqual({ helper: 'AC' });
});

test('work that is partly loose beside the starter code is not passed over', async () => {
  const split = { ...SHOP, 'src/cart.py': SOLVED['cart.py'], 'price.py': SOLVED['price.py'] };
  const folder = await folderWith({ ...under('hw', SHOP), ...under('class/s1', split), ...under('class/s2', SOLVED) });
  await writeFiles(folder, {
    ...under('class/s3/hw', { ...SHOP, 'src/cart.py': SOLVED['cart.py'] }),
    'class/s3/price.py': SOLVED['price.py'],
  });
  const scores = async (...flags) =>
    (await tiltyardJson(folder, ['grade', './hw', 'class', ...flags])).report.results.map(({ score }) => score);
  expect(await scores()).toEqual([null, 100, null]);
  expect(await scores('--entry', 's1=price.py', '--entry', 's3=price.py')).toEqual([100, 100, 100]);
});

test('vitest reads its settings where the packages lie above the course', async () => {
  const folder = await folderWith({
    'node_modules/other/index.js': '',
    'hw/a.test.js': "import { test } from 'vitest'; import { f } from './lib'; test('f', () => f());",
    'lib.js': 'export const f = () => {};',
  });
  expect((await tiltyard(folder, ['run', './hw', 'lib.js'])).stdout).toContain('✓ AC');
});
