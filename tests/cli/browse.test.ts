import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { expectRefusal } from '../support/judging.ts';

const WORKSPACE = {
  'problems/draft/problem.yaml': '',
  'problems/sum/problem.yaml': 'title: Sum\nlimits: { time: 1.5 }\ngroups: [{ name: main, points: 100 }]',
  'problems/sum/statement.md': '# Sum\n\nAdd **two** numbers.\n',
  'testcases/sum/sample/01.in': '1 2\n',
  'testcases/sum/sample/01.out': '3\n',
  'testcases/sum/main/01.in': '4000 700\n',
  'testcases/sum/main/01.out': '4700\n',
};

test('list names every problem, from anywhere in the workspace', async () => {
  const folder = join(folderWith(WORKSPACE), 'testcases', 'sum');
  expect((await tiltyard(folder, ['list'])).stdout.split('\n')).toEqual([
    'draft  draft  0 cases, 2 s, 256 MiB, compared by lines',
    'sum    Sum  2 cases, 1.5 s, 256 MiB, compared by lines',
  ]);
  expect((await tiltyardJson(folder, ['list'])).report.problems).toMatchObject([{ id: 'draft' }, { cases: 2 }]);
});

test('outside a workspace, list has the shipped problems and verify has nothing to check', async () => {
  expect((await tiltyard(folderWith(), ['list'])).stdout).toMatch(/^camelot .*\nknight-moves /);
  expectRefusal(await tiltyard(folderWith(), ['verify']), 'problem.yaml', 'workspace');
});

test('show gives the statement, samples and groups, and no hidden case', async () => {
  const folder = folderWith(WORKSPACE);
  const [plain, json] = [await tiltyard(folder, ['show', 'sum']), await tiltyardJson(folder, ['show', 'sum'])];
  for (const text of ['Add two numbers.', 'input     1 2\noutput    3', 'main: 1 case, 100 points, all-or-nothing']) {
    expect(plain.stdout).toContain(text);
  }
  expect(json.report.samples).toEqual([{ name: 'sample/01', input: '1 2\n', answer: '3\n' }]);
  expect(plain.stdout + json.stdout).not.toMatch(/4000|4700/);
});
