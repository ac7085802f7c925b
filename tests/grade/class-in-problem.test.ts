import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, under } from '../support/cli.ts';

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
