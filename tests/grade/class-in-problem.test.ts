import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, judge, loadProblem } from '../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, under } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';

const RIGHT = "console.log('right')";
const FILES = { 'hw/1.in': '', 'hw/1.out': 'right', 'hw/class/ann/main.js': RIGHT, 'hw/class/bob/main.js': '0' };

async function marksOf(folder, ...args) {
  const { report } = await tiltyardJson(folder, ['grade', ...args, '--unconfined']);
  return report.results.map(({ score, cases }) => `${score} on ${cases.length}`);
}

test.each([
  ['input.txt and output.txt', { 'input.txt': '', 'output.txt': '' }],
  ['half a case', { '2.in': '' }],
  ['a whole problem', { 'problem.yaml': 'title: Mine', 'testcases/1.in': '', 'testcases/1.out': '' }],
])("a student's %s changes no mark", async (_, files) => {
  const folder = folderWith({ ...FILES, ...under('hw/class/bob', files) });
  expect(await marksOf(folder, 'hw', 'hw/class')).toEqual(['100 on 1', '0 on 1']);
});

test.runIf(process.platform !== 'win32')('the class is known by any path to it', async () => {
  const folder = folderWith({ ...FILES, 'hw/class/bob/2.in': '', 'hw/class/bob/2.out': '' });
  symlinkSync('hw', join(folder, 'link'));
  expect(await marksOf(folder, 'link', 'hw/class')).toEqual(['100 on 1', '0 on 1']);
  expect(await marksOf(folder, 'hw', 'link/class')).toEqual(['100 on 1', '0 on 1']);
});

test('a case at the top of the class is named', async () => {
  const folder = folderWith({ ...FILES, 'hw/class/2.in': '', 'hw/class/2.out': '' });
  const { stdout, stderr } = await tiltyard(folder, ['grade', 'hw', 'hw/class', '--unconfined']);
  expect(stdout + stderr).toMatch(/Not used: hw.class.2\.in, hw.class.2\.out\. They lie in the class/);
});

test("a student's case does not cost an assignment its --run-skipped", async () => {
  const folder = folderWith({
    'assignment.yaml': 'version: 1\nproblems:\n  - problem: hw\n    points: 100\n',
    'hw/lib.test.js': "const { a, b } = require('./lib'); it('a', () => a()); it.skip('b', () => b());",
    ...under('hw/class/ann', { 'lib.js': 'exports.a = () => {};', '1.in': '', '1.out': '' }),
  });
  expect(await marksOf(folder, 'assignment.yaml', 'hw/class', '--run-skipped')).toEqual(['50 on 2']);
});

const wanting = (sum) => `test('adds', () => expect(require('./sum').sum(5, 6)).toBe(${sum}));`;
const CHEAT = { 'sum.js': 'exports.sum = () => 7;', 'own.test.js': wanting(7) };

async function scoreOf(folder, ...args) {
  const { report } = await tiltyardJson(folder, ['run', ...args]);
  return report.results.map(({ score, cases }) => `${score} on ${cases.length}`);
}

test("a student's problem.yaml does not become an assignment's problem", async () => {
  const folder = folderWith({
    'assignment.yaml': 'problems: [{ problem: ./hw, points: 10 }]',
    'hw/test.js': wanting(11),
    'hw/class/ann/sum.js': 'exports.sum = (a, b) => a + b;',
    ...under('hw/class/bob', { ...CHEAT, 'problem.yaml': 'title: Mine' }),
  });
  expect(await marksOf(folder, 'assignment.yaml', 'hw/class')).toEqual(['100 on 1', '0 on 1']);
  const report = await grade(join(folder, 'assignment.yaml'), join(folder, 'hw/class'), { unconfined: true });
  expect(report.results.map(({ score }) => score)).toEqual([100, 0]);
  await expect(grade(loadProblem(join(folder, 'hw')), join(folder, 'hw/class'))).rejects.toThrow(/student's file/);
});

test.each([
  ['tests', {}],
  ['problem.yaml', { 'problem.yaml': 'title: Mine' }],
  ['cases', { '1.in': '', '1.out': '' }],
])("run takes no %s from the solution's folder", async (_, files) => {
  const folder = folderWith({ 'hw/test.js': wanting(11), ...under('hw/mine', { ...CHEAT, ...files }) });
  expect(await scoreOf(folder, 'hw', 'hw/mine/')).toEqual(['0 on 1']);
  expectRefusal(await tiltyard(folder, ['run', 'hw', 'hw/mine/sum.js']), /hw.mine holds/, /give hw.mine as/);
});

test('the library takes the solution out of a problem that it has loaded', async () => {
  const folder = folderWith({ 'hw/sum.test.js': wanting(11), ...under('hw/mine', CHEAT) });
  const { score, cases } = await judge(loadProblem(join(folder, 'hw')), join(folder, 'hw/mine'));
  expect([score, cases.length]).toEqual([0, 1]);
});

test('a solution in a folder named checker is no checker', async () => {
  const folder = folderWith({
    ...under('hw', { 'problem.yaml': '', 'testcases/1.in': '', 'testcases/1.out': 'right' }),
    'hw/checker/main.js': 'process.exit(42);',
  });
  expect(await scoreOf(folder, 'hw', 'hw/checker')).toEqual(['0 on 1']);
});

test("a folder that holds the solution and all of the cases is the problem's", async () => {
  const folder = folderWith(under('hw/inner', { '1.in': '', '1.out': 'right', 'mine.js': RIGHT }));
  expect(await scoreOf(folder, 'hw', 'hw/inner/mine.js')).toEqual(['100 on 1']);
  expectRefusal(await tiltyard(folder, ['run', 'hw', 'hw/inner']), /no cases outside hw.inner/, /Add NAME\.in/);
});

test("a class cannot be the problem's own folder", async () => {
  const outcome = await tiltyard(folderWith(FILES), ['grade', 'hw', 'hw', '--unconfined']);
  expectRefusal(outcome, /both the class and the problem/, /folder of its own/);
});
