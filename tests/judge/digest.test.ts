import { appendFileSync, cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import * as library from '../../harness/index.ts';
import { folderWith, ROOT, tiltyardJson, writeFiles } from '../support/cli.ts';
import { ECHO, ONE_CASE } from '../support/judging.ts';
import { answering, CASES, packageWith } from '../support/package.ts';
import { has } from '../support/tools.ts';

const gradeIn = async (folder, problem = 'cases') =>
  (await tiltyardJson(folder, ['grade', problem, 'class', '--unconfined'])).report;
const scores = ({ results }) => results.map(({ score }) => score);

test('a case that is edited during a run changes no result, then or later', async () => {
  const students = Object.fromEntries([1, 2, 3, 4, 5].map((id) => [`class/s${id}.js`, `${ECHO} // ${id}`]));
  const folder = folderWith({ ...ONE_CASE, ...students });
  const options = { unconfined: true, jobs: 1, cacheFolder: join(folder, 'cache') };
  const grade = (onEvent) => library.grade(join(folder, 'cases'), join(folder, 'class'), { ...options, onEvent });
  const during = await grade(({ type }) => type === 'student' && writeFiles(folder, { 'cases/01.out': 'edited' }));
  writeFiles(folder, ONE_CASE);
  const after = await grade();
  expect([scores(during), scores(after), after.runs.fresh]).toEqual([Array(5).fill(100), Array(5).fill(100), 0]);
});

describe.runIf(has('gcc'))('results are judged again after a change to', () => {
  const settings = (flag) =>
    `languages: { c: { compile: [gcc, '${flag}', -o, '{out}/program', '{files}'], readable: [lib] } }`;
  const PROBLEM = { 'p/problem.yaml': '', 'p/testcases/1.in': '', 'p/testcases/1.out': '1' };

  test("the checker's compile flags", async () => {
    const checker = 'int main(void) { return RULING; }';
    const folder = folderWith({
      ...PROBLEM,
      'p/checker.c': checker,
      'class/s1.js': '',
      'tiltyard.yaml': settings('-DRULING=42'),
    });
    expect(scores(await gradeIn(folder, 'p'))).toEqual([100]);
    writeFiles(folder, { 'tiltyard.yaml': settings('-DRULING=43') });
    expect(scores(await gradeIn(folder, 'p'))).toEqual([0]);
  });

  test.each([
    ['a solution', { 'class/s1.c': '#include <stdio.h>\n#include <given.h>\nint main(void) { printf("%d", GIVEN); }' }],
    ['the checker', { 'class/s1.js': '', 'p/checker.c': '#include <given.h>\nint main(void) { return 41 + GIVEN; }' }],
  ])('a readable header that %s includes', async (_, files) => {
    const folder = folderWith({ ...PROBLEM, ...files, 'lib/.inc/given.h': '#define GIVEN 1' });
    writeFiles(folder, { 'tiltyard.yaml': settings(`-I${join(folder, 'lib/.inc')}`) });
    expect([scores(await gradeIn(folder, 'p')), (await gradeIn(folder, 'p')).runs.fresh]).toEqual([[100], 0]);
    writeFiles(folder, { 'lib/.inc/given.h': '#define GIVEN 2' });
    expect(scores(await gradeIn(folder, 'p'))).toEqual([0]);
  });
});

test('results of another build are not used', async () => {
  const [copy, folder] = [folderWith(), folderWith({ ...ONE_CASE, 'class/s1.js': ECHO })];
  for (const name of ['dist', 'harness', 'package.json'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const args = [join(copy, 'dist/tiltyard.js'), 'grade', 'cases', 'class', '--unconfined', '--json'];
  const freshRuns = async () => JSON.parse((await execa(process.execPath, args, { cwd: folder })).stdout).runs.fresh;
  expect([await freshRuns(), await freshRuns()]).toEqual([1, 0]);
  appendFileSync(join(copy, 'dist/runtime/prelude.cjs'), '// rebuilt');
  expect(await freshRuns()).toBe(1);
});

test('a time limit is measured again when validator_flags change', async () => {
  const folder = packageWith({
    'problem.yaml': '',
    ...CASES,
    'submissions/accepted/near.js': answering('2 * n + 0.01'),
    '../a.js': '',
  });
  const env = { XDG_CACHE_HOME: join(folder, 'cache') };
  const notice = async () => (await tiltyardJson(folder, ['run', 'double', 'a.js'], { env })).report.notices[0];
  expect(await notice()).toMatch('a default');
  writeFiles(folder, { 'double/problem.yaml': 'validator_flags: float_tolerance 0.1' });
  expect(await notice()).toMatch('near.js took');
});
