import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { ECHO, expectRefusal } from '../support/judging.ts';
import { answering, CASES, TIMED, validator } from '../support/package.ts';
import { hasSignals } from '../support/tools.ts';
import { zipOf } from '../support/zip.ts';

const echoCases = (...stems) =>
  Object.fromEntries(
    stems.flatMap((stem) => [
      [`${stem}.in`, stem],
      [`${stem}.out`, stem],
    ]),
  );
const GENERATOR = `import { defineGenerator } from 'tiltyard/authoring';
export default defineGenerator({ cases: { 1: 'c' }, random: () => 'd' });`;
const prob = (...inputs) => JSON.stringify({ tests: inputs.map((input) => ({ input, output: input })) });

async function casesRun(files, ...args) {
  const { report } = await tiltyardJson(typeof files === 'string' ? files : folderWith(files), ['run', ...args]);
  expect(report.results[0].verdict).toBe('AC');
  return { names: report.results[0].cases.map(({ name }) => name), notices: report.notices?.join('\n') };
}

test.each([
  [
    'main.js',
    { ...echoCases('1', 'test/2', 'other-problem/3'), 'in/4.txt': '', 'out/4.txt': '' },
    ['1', '4', 'test/2'],
  ],
  ['a.js', { ...echoCases('a1', 'a_2', 'a/3', 'ab1', 'b1'), 'b.js': '' }, ['a/3', 'a1', 'a_2']],
  [
    'a.js',
    { 'tc1/input': '', 'tc1/output': '', ...echoCases('subtask2/1', '3/1'), '3/b.js': '' },
    ['subtask2/1', 'tc1'],
  ],
  [
    'a.js',
    { ...echoCases('1', 'testcases/regression/a1234567', 'testcases/regression/b1234567'), 'b.js': '' },
    ['1', 'testcases/regression/a1234567', 'testcases/regression/b1234567'],
  ],
  ['c1.js', { ...echoCases('c1_1', 'c10_1', 'c2_1') }, ['c1_1']],
  ['c.js', { ...echoCases('c1', 'c2_1'), 'c2.js': '' }, ['c1']],
  ['brute.js', { ...echoCases('1', 'b1'), 'b.cpp': '', 'brute.out': '\0', '2.in': '' }, ['1']],
  ['p/main.js', { 'p/problem.yaml': '', ...echoCases('p/testcases/sample/1') }, ['sample/1']],
  ['solutions/p/accepted/a.js', { 'problems/p/problem.yaml': '', ...echoCases('testcases/p/1') }, ['1']],
  [
    'a.js',
    { [`.cph/.a.js_${'0'.repeat(32)}.prob`]: prob('x', 'y'), [`.cph/.b.js_${'0'.repeat(32)}.prob`]: prob('z') },
    ['1', '2'],
  ],
])('run %s finds its own cases: %#', async (solution, files, names) => {
  expect((await casesRun({ ...files, [solution]: ECHO }, solution)).names.sort()).toEqual(names);
});

test('a saved regression case earns no points beside loose cases', async () => {
  const files = {
    ...echoCases('1', 'testcases/regression/a1234567'),
    'testcases/regression/a1234567.out': 'x',
    'a.js': ECHO,
  };
  const { report } = await tiltyardJson(folderWith(files), ['run', 'a.js']);
  expect(report.results[0]).toMatchObject({ verdict: 'WA', score: 100 });
});

test('what lies beside the solution and is not judged is named', async () => {
  const { notices } = await casesRun({ ...echoCases('a1', 'b1'), 'a2.in': '', 'a.js': ECHO }, 'a.js');
  expect(notices).toMatch(
    /Not used: a2.in\. A case needs both.*\n.*b1.in, b1.out\. Only the cases that are named for a.js/,
  );
});

test('a folder of cases that is passed over is named, unless it has a program of its own', async () => {
  const files = { ...echoCases('sample/1', 'large/1', 'mine/tests/1', 'other/1'), 'other/b.js': '', 'a.js': ECHO };
  expect(await casesRun(files, 'a.js')).toEqual({
    names: ['sample/1'],
    notices: expect.stringMatching(/^Not used: large, mine\. /),
  });
});

test("a library's test files do not take the place of the cases, but the solution's own do", async () => {
  const folder = folderWith({
    ...{ 'in1.txt': '', 'out1.txt': '', 'in2.txt': '', 'out2.txt': '', 'o.js': ECHO },
    ...{ 'one.js': 'exports.one = 1;', 'one.test.js': "test('one', () => expect(require('./one').one).toBe(1));" },
  });
  expect(await casesRun(folder, 'o.js')).toEqual({
    names: ['1', '2'],
    notices: expect.stringMatching(/^Not used: one.test.js\. .*tiltyard run \. o.js$/),
  });
  expect((await casesRun(folder, 'one.js')).names).toEqual(['tests/one.test.js > one']);
});

test('a test.js judges the solution that it names, and no other', async () => {
  const tests = "test('one', () => expect(require('./one.js').one).toBe(1));";
  const folder = folderWith({ 'one.js': 'exports.one = 1;', 'two.js': '', 'test.js': tests });
  expect((await casesRun(folder, 'one.js')).names).toEqual(['tests/test.js > one']);
  expect((await tiltyard(folder, ['run', 'two.js'])).stderr).toContain('no cases beside two.js');
});

test.each([
  ['loose files', {}, 'WA'],
  ['the problem that it lies in', { 'p/problem.yaml': 'comparison: float\ntolerance: 0.01' }, undefined],
])('stress with only a solution follows its imports, and judges by the rules of %s', async (_, files, verdict) => {
  const folder = folderWith({
    ...{ 'lib/third.js': 'console.log(0.333);', 'p/a.js': "require('../lib/third.js');", ...files },
    ...{ 'p/brute.js': 'console.log(1 / 3);', 'p/gen.js': 'console.log(1);' },
  });
  const words = 'stress p/a.js --against p/brute.js --generator p/gen.js --runs 2 --shrink-time 0';
  const { report } = await tiltyardJson(folder, words.split(' '));
  expect([report.diagnostics, report.counterexample?.verdict]).toEqual([undefined, verdict]);
});

test.each([
  ['a problem', { 'p/problem.yaml': 'title: P' }],
  ['a Kattis package', { 'p/problem.yaml': 'name: P', 'p/data/secret/1.in': '1', 'p/data/secret/1.ans': '1' }],
])('three loose files in %s have their counterexample saved in ./testcases', async (_, files) => {
  const folder = folderWith({ ...files, 'p/a.js': '', 'p/brute.js': ECHO, 'p/gen.js': 'console.log(7)' });
  const words = 'stress p/a.js --against p/brute.js --generator p/gen.js --shrink-time 0 --save';
  expect((await tiltyardJson(folder, words.split(' '))).report.saved).toMatch(/^testcases.regression.\w{8}\.in$/);
});

test("in a contest's folder, a saved counterexample is a case of its own solution and of no other", async () => {
  const files = { 'a.js': '', 'b.js': ECHO, 'brute.js': ECHO, 'gen.js': 'console.log(7)' };
  const folder = folderWith({ ...files, ...echoCases('a1', '1') });
  await tiltyard(folder, 'stress a.js --against brute.js --generator gen.js --shrink-time 0 --save'.split(' '));
  writeFiles(folder, { 'a.js': ECHO });
  expect((await casesRun(folder, 'a.js')).names.sort()).toEqual(['a1', expect.stringContaining('regression/a-')]);
  expect((await casesRun(folder, 'b.js')).names).toEqual(['1']);
});

const SAVED = `.cph/.a.js_${'0'.repeat(32)}.prob`;

test("the cases that CPH's outrank are named, and are judged where CPH has none", async () => {
  const files = { ...echoCases('x', 'b1'), 'a.js': ECHO, 'b.js': '' };
  expect(await casesRun({ ...files, [SAVED]: prob('y') }, 'a.js')).toEqual({
    names: ['1'],
    notices: expect.stringMatching(/^Not used: x.in, x.out\. .*tiltyard run \. a.js$/),
  });
  expect(await casesRun({ ...files, [SAVED]: prob() }, 'a.js')).toEqual({
    names: ['x'],
    notices: expect.stringMatching('no test with an expected output'),
  });
});

test('try and bundle need no cases from CPH, and try keeps to its limits', async () => {
  const saved = JSON.stringify({ interactive: true, timeLimit: 200, tests: [] });
  const folder = folderWith({ 'a.js': 'for (;;);', [SAVED]: saved, in: '' });
  expectRefusal(await tiltyard(folder, ['run', 'a.js']), 'is interactive', 'tiltyard try');
  expect((await tiltyard(folder, ['try', 'a.js', '--input', 'in'])).stderr).toMatch(/TLE[\s\S]*(0\.2 s|200 ms)/);
  expect((await tiltyard(folder, ['bundle', 'a.js'])).stdout).toMatch('for (');
});

test('generate answers a loosely named input, names a stray, and shadows no case', async () => {
  const folder = folderWith({
    ...{ 'p/problem.yaml': '', 'p/reference.js': ECHO, 'p/testcases/notes7.txt': '' },
    ...{ 'p/testcases/input1.txt': 'a', 'p/testcases/output1.txt': 'a', 'p/testcases/input2.txt': 'b' },
  });
  expect((await tiltyard(folder, ['generate', 'p'])).stdout).toMatch(/2 hand-written: 1 file updated\n.*notes7.txt/);
  expect((await casesRun(folder, 'p', 'p/reference.js')).names).toEqual(['1', '2']);
  writeFiles(folder, { 'p/generator.js': GENERATOR });
  expectRefusal(await tiltyard(folder, ['generate', 'p']), 'input1.txt is hand-written', 'Rename');
});

test("of CPH's files for one name, that of this path is taken", async () => {
  const folder = folderWith({
    'a.js': ECHO,
    [`.cph/.a.js_${'0'.repeat(32)}.prob`]: prob('x'),
    [`.cph/.a.js_${'1'.repeat(32)}.prob`]: prob('x'),
  });
  expectRefusal(await tiltyard(folder, ['run', 'a.js']), 'saved 2 sets of cases', 'Name one');
  writeFiles(folder, {
    [`.cph/.a.js_${createHash('md5').update(join(folder, 'a.js')).digest('hex')}.prob`]: prob('x', 'y', 'z'),
  });
  expect((await casesRun(folder, 'a.js')).names).toHaveLength(3);
});

test.each([
  ['a.js', { 'a.js': '' }, 'no cases beside a.js', '1.in and 1.out'],
  ['a.js', { 'a.js': '', 'init.yml': '', ...echoCases('1') }, 'init.yml belongs to DMOJ', 'cases alone'],
  ['camelot', {}, 'no solution to judge on camelot', 'tiltyard run camelot main.ts'],
  ['cases', echoCases('cases/1'), 'no solution to judge on cases', 'Name one'],
  ['gone.js', {}, 'gone.js does not exist', 'Give a solution'],
])('run %s alone is refused: %#', async (word, files, complaint, fix) => {
  expectRefusal(await tiltyard(folderWith(files), ['run', word]), complaint, fix);
});

test("a solution may use the user's library, and cannot read the answers beside it", async () => {
  const files = { 'lib/echo.js': ECHO, 'p/a.js': "require('../lib/echo.js');", ...echoCases('p/1') };
  const folder = folderWith({
    ...files,
    'p/main.js': "console.log(require('fs').readFileSync(__dirname + '/1.out', 'utf8'));",
  });
  await casesRun(folder, 'p/a.js');
  const { stdout } = await tiltyard(folder, ['run', 'p/main.js']);
  expect(stdout).toMatch(/RE[\s\S]*Run this case again: tiltyard run p\/main.js --case 1\n/);
});

test.each([
  [{ ...echoCases('p/1'), 'p/2.in': '' }, '1', '2'],
  [{ 'p/in1.txt': '', 'p/out1.txt': '', 'p/in2.txt': '' }, '1', '2'],
  [
    { 'p/problem.yaml': TIMED, 'p/data/secret/1.in': '', 'p/data/secret/1.ans': '', 'p/data/secret/2.in': '' },
    'secret/1',
    'secret/2',
  ],
])('an input with no answer blocks only itself: %#', async (files, whole, half) => {
  const folder = folderWith({ ...files, 'a.js': ECHO });
  expect(await casesRun(folder, 'p', 'a.js', '--case', whole)).toEqual({
    names: [whole],
    notices: expect.stringMatching('has no answer'),
  });
  expectRefusal(await tiltyard(folder, ['run', 'p', 'a.js', '--case', half]), 'has no answer', 'Add');
});

test('a data file beside the solution and its cases is still its own', async () => {
  const main = "console.log(require('fs').readFileSync(__dirname + '/words.txt', 'utf8'));";
  await casesRun({ ...echoCases('1'), 'words.txt': '1', 'main.js': main }, 'main.js');
});

test('what an accepted solution wrote to stderr is shown when asked for, and for one case', async () => {
  const folder = folderWith({
    ...echoCases('1', '2'),
    'a.js': `for (let n = 0; n < 9; n++) console.error('step', n, '\\x1b[2J');${ECHO}`,
  });
  const steps = async (...flags) => (await tiltyard(folder, ['run', 'a.js', ...flags])).stdout;
  expect(await steps()).not.toMatch('step');
  expect((await steps('--stderr')).match(/step 0 /g)).toHaveLength(2);
  expect(await steps('--case', '2')).toMatch(/2 AC\n +stderr +step 0 [\s\S]*step 8/);
  expect(await steps('--stderr')).not.toContain('\x1b');
});

test('a zipped package is verified, graded and shown under its own path, and is never written to', async () => {
  const zip = await zipOf({
    ...{ 'problem.yaml': TIMED, ...CASES, 'output_validator/v.js': validator('end(Number(text) > 0)') },
    ...{ 'submissions/accepted/a.js': answering('n'), 'submissions/wrong_answer/b.js': answering('-n') },
  });
  const cheat = "console.log(require('fs').readFileSync(__dirname + '/p.zip').length);";
  const folder = folderWith({
    'p.zip': zip,
    'class/s01.js': answering('n'),
    'main.js': cheat,
    'hw.yaml': 'problems: [{ problem: p.zip, points: 5 }]',
  });
  const { report } = await tiltyardJson(folder, ['verify', 'p.zip']);
  expect(report.results.map(({ solution, verdict }) => [solution, verdict])).toEqual([
    ['p.zip/submissions/accepted/a.js', 'AC'],
    ['p.zip/submissions/wrong_answer/b.js', 'WA'],
  ]);
  await casesRun(folder, 'p.zip', 'p.zip/submissions/accepted/a.js');
  expect((await tiltyardJson(folder, ['run', 'p.zip', 'main.js'])).report.results[0].verdict).toBe('RE');
  expect((await tiltyardJson(folder, ['grade', 'hw.yaml', 'class'])).report.students).toMatchObject([
    { id: 's01', score: 5 },
  ]);
  writeFiles(folder, { 'c.zip': await zipOf(echoCases('1')), 'gen.js': 'console.log(1)' });
  const hunt = ['stress', 'c.zip', 'class/s01.js', '--against', 'gen.js', '--generator', 'gen.js', '--save'];
  expectRefusal(await tiltyard(folder, hunt), 'does not write cases into c.zip', 'folder');
});

test.runIf(hasSignals())('--watch notices a case that is added, and one that is edited', async () => {
  const folder = folderWith({ ...echoCases('1'), 'a.js': ECHO });
  const watcher = tiltyard(folder, ['run', 'a.js', '--watch']);
  let printed = '';
  watcher.stdout.on('data', (chunk) => (printed += chunk));
  const shows = (pattern) => vi.waitFor(() => expect(printed).toMatch(pattern), { timeout: 120_000 });
  try {
    await shows(/1\/1 cases[\s\S]*Watching/);
    writeFiles(folder, { 'tests/in2.txt': 'a', 'tests/out2.txt': 'b' });
    await shows(/WA.*1\/2 cases/);
    writeFiles(folder, { 'tests/out2.txt': 'a' });
    await shows(/AC.*2\/2 cases/);
  } finally {
    watcher.kill('SIGINT');
    await watcher;
  }
});
