import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, under, writeFiles } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';
import { filesUnder } from '../support/workspace.ts';
import { ADD, judgeByTests, load } from './support.ts';

const IMPORT = "import { add } from './math';";
const check = (name, sum = 2) => `it('${name}', () => expect(add(1, 1)).toBe(${sum}));`;
const PROBLEM = {
  'sample/a.test.ts': IMPORT + check('shown'),
  'a.test.ts': `${IMPORT} describe('Easy', () => { ${check('one')} ${check('two', 3)} ${check('bonus')} }); ${check('loose')}`,
  'more/b.test.ts': IMPORT + check('other') + check('other', 3),
};

test('points go by file, by describe or by name, and the narrowest wins', async () => {
  const groups = `groups:
  - { name: a.test.ts, points: 1 }
  - { name: easy, points: 10, scoring: per-case }
  - { name: Extra, points: 100, tests: [Easy > bonus] }
  - { name: more, points: 1000 }`;
  const { results } = await judgeByTests({ ...PROBLEM, 'problem.yaml': groups }, { 'mine.ts': ADD });
  expect(results['mine.ts'].groups.map(({ name, score }) => `${name} ${score}`)).toEqual([
    'sample 0',
    'a.test.ts 1',
    'easy 5',
    'Extra 100',
    'more 0',
  ]);
  expect(results['mine.ts'].cases.map(({ name }) => name).slice(-2)).toEqual([
    'more/b.test.ts > other',
    'more/b.test.ts > other (2)',
  ]);
});

test.each([
  ['groups: [{ name: Easy, points: 1 }]', /"a.test.ts > loose" is in no group/, /List its file/],
  ['groups: [{ name: Hard, points: 1 }]', /"Hard" chooses no test/, /describe block/],
  ['provided: [nothing.ts]', /lists "nothing.ts" under provided/, /inside the problem/],
])('%s is refused', async (yaml, complaint, fix) => {
  expectRefusal(await load({ ...PROBLEM, 'problem.yaml': yaml }), complaint, fix);
});

test('settings for tests are refused where there are cases', async () => {
  expectRefusal(await load({ '1.in': '', '1.out': '' }, ['--run-skipped']), /runSkipped has no effect/, /Leave it out/);
});

test('stress says that there is no input to vary', async () => {
  const folder = folderWith({ 'hw/a.test.ts': IMPORT + check('one'), 'mine.ts': ADD });
  expectRefusal(await tiltyard(folder, ['stress', './hw', 'mine.ts']), /is made of test files/, /tiltyard run/);
});

const HIDDEN = `import { add } from './math'; // SECRETsource
describe('SECRETblock', () => {
  it('SECRETname', () => expect(add('SECRETinput', 1)).toBe('SECRETanswer'));
  it('SECRETother', () => { throw new Error('SECRETmessage'); });
});`;

test('nothing of a hidden test reaches a student, whatever the solution does with it', async () => {
  const leak = `const fs = require('fs');
    const around = () => fs.readdirSync('.', { recursive: true }).flatMap((f) => { try { return f + fs.readFileSync(f); } catch { return f; } });
    exports.add = (a) => { console.log(a, around(), new Error().stack); throw new Error(a + around()); };`;
  const folder = folderWith({
    'hw/sample/a.test.ts': IMPORT + check('PUBLICname'),
    'hw/SECRETfile.test.ts': HIDDEN,
    'class/s1/math.js': leak,
    'class/s2/math.ts': ADD,
    'class/s3/math.ts': 'export const add = (',
    'class/s4/math.ts': 'process.exit(0);',
  });
  const { report } = await tiltyardJson(folder, ['grade', './hw', 'class', '--out', 'out']);
  expect(JSON.stringify(report)).toContain('SECRETanswer');
  const pages = Object.values(filesUnder(join(folder, 'out/feedback')));
  expect(pages).toHaveLength(4);
  expect(pages[0]).toContain('PUBLICname');
  await tiltyard(folder, ['run', './hw', 'class/s1', '--format', 'gradescope', '--out', 'scope']);
  const gradescope = Object.values(filesUnder(join(folder, 'scope'))).filter((text) =>
    text.includes('stdout_visibility'),
  );
  expect(gradescope).toHaveLength(1);
  const shown = await tiltyard(folder, ['show', './hw']);
  expect(shown.stdout).toContain('PUBLICname');
  // A student's own source is on their page, and holds no secret.
  expect([...pages, ...gradescope, shown.stdout].filter((text) => text.includes('SECRET'))).toEqual([]);
});

test('a regrade is cached until a test changes, and a class inside the problem brings no tests', async () => {
  const folder = folderWith({
    'a.test.ts': IMPORT + check('one') + check('two', 3),
    'solution/b.spec.js': "require('./model'); it('a', () => {});",
    'class/s1/math.ts': ADD,
    'class/s1/a.test.ts': IMPORT + check('own'),
    'class/s2/one.ts': ADD,
    'class/s2/two.ts': 'export const add = 2;',
  });
  const grade = async () => (await tiltyardJson(folder, ['grade', '.', 'class'])).report;
  expect(await grade()).toMatchObject({
    runs: { fresh: 2 },
    results: [{ score: 50 }, { score: null, status: 'ambiguous' }],
  });
  expect(await grade()).toMatchObject({
    runs: { fresh: 0, cached: 2 },
    warnings: [expect.stringContaining('From each student'), expect.stringContaining('solution/b.spec.js')],
  });
  writeFiles(folder, { 'a.test.ts': IMPORT + check('one') + check('two') });
  expect(await grade()).toMatchObject({ runs: { fresh: 2 }, results: [{ score: 100 }, {}] });
});

test('new starts one that verifies, and verify holds the reference to the tests', async () => {
  const folder = folderWith();
  await tiltyard(folder, ['new', 'bank', '--kind', 'tests']);
  expect((await tiltyard(folder, ['verify'])).stdout).toContain('4 of 4 solutions');
  writeFiles(folder, { 'problems/bank/reference.ts': 'export class Account {}' });
  const { report, exitCode } = await tiltyardJson(folder, ['verify']);
  expect([exitCode, report.results[0].solution, report.results[0].verdict]).toEqual([
    1,
    'problems/bank/reference.ts',
    'RE',
  ]);
  expectRefusal(await tiltyard(folder, ['export', 'bank']), /is made of test files/, /./);
});

test('hidden data stays hidden, though public data has its name', async () => {
  const reading = (folder) => `import os, unittest
from lib import f
class T(unittest.TestCase):
    def test(self):
        open('data/${folder}/input.txt').close()
        open(os.path.join(os.path.dirname(__file__), 'want.json')).close()
        f()
`;
  const course = {
    'problem.yaml': 'runner: unittest',
    'lib.py': 'def f(): pass',
    ...under('data', { 'easy/input.txt': '1', 'hard/input.txt': '2' }),
    ...under('tests', { '__init__.py': '', 'test_b.py': reading('hard'), 'want.json': '2' }),
    ...under('tests/sample', { '__init__.py': '', 'test_a.py': reading('easy'), 'want.json': '1' }),
  };
  const listing = `from glob import glob
def f(): raise Exception(' '.join(sorted(glob('**/*.txt', recursive=True) + glob('**/*.json', recursive=True))))`;
  const { results } = await judgeByTests(course, { 'lib.py': listing });
  expect(results['lib.py'].cases.map(({ message }) => message)).toEqual([
    'Exception: data/easy/input.txt tests/sample/want.json',
    'Exception: data/easy/input.txt data/hard/input.txt tests/sample/want.json tests/want.json',
  ]);
});
