import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, under } from '../../support/cli.ts';
import { filesUnder } from '../../support/workspace.ts';
import { COURSE, checks, clamp, HIGH, LOW, SECRET, testsOf } from './support.ts';

const OWN_TESTS = '{ problem: ./clamp, name: own tests, points: 20, marks: tests }';
const assignment = (...parts) => `problems: [${parts.join(', ')}]`;
const own = (...conditions) => clamp(...conditions).replace(SECRET, 'mine');
const LEAK = "const source = fs.readFileSync('clamp.js', 'utf8'); test(source, () => assert.fail(source));";

test("a student's tests and their solution are marked apart, and each page shows only its own", async () => {
  const folder = folderWith({
    ...under('clamp', COURSE),
    'sum/testcases/1.in': '1',
    'sum/testcases/1.out': '1',
    'assignment.yaml': assignment('{ problem: ./clamp, points: 70 }', OWN_TESTS, '{ problem: ./sum, points: 10 }'),
    ...under('class/both', {
      'clamp.js': own(),
      'test/limits.test.js': testsOf(checks(LOW, HIGH)),
      'sum.js': 'console.log(1)',
    }),
    ...under('class/code', { 'clamp.js': own(), 'test/hidden.test.js': testsOf(LEAK) }),
    ...under('class/none', { 'clamp.js': own() }),
    ...under('class/nor', { 'clamp.js': own() }),
    ...under('class/tests', { 'clamp.js': own('false'), 'test/hidden.test.js': testsOf(checks(HIGH)) }),
  });
  const grade = () => tiltyardJson(folder, ['grade', 'assignment.yaml', 'class', '--unconfined', '--reveal', 'all']);
  const { report } = await grade();
  const marks = report.students.map(({ id, problems }) => [id, ...problems.map(({ rawScore }) => rawScore)]);
  expect(marks).toEqual([
    ['both', 70, 20, 10],
    ['code', 70, 0, 0],
    ['none', 70, 0, 0],
    ['nor', 70, 0, 0],
    ['tests', 52.5, 10, 0],
  ]);
  expect(report.students.flatMap(({ unusedFiles = [] }) => unusedFiles)).toEqual([]);
  expect(report.similarNotes.join()).not.toContain('no parser');
  expect(readFileSync(join(folder, 'reports', 'index.html'), 'utf8')).toContain('No tests to run');
  const pages = filesUnder(join(folder, 'reports', 'feedback'));
  expect(pages['tests.html']).toContain('Your tests caught 1 of 2 faulty versions.');
  expect(pages['code.html']).toContain('fail on a right solution');
  expect(Object.values(pages).join()).not.toMatch(new RegExp(`${SECRET}|no-floor|no-ceiling`));
  const again = (await grade()).report;
  expect(again.runs.fresh).toBe(0);
  expect(again.students).toEqual(report.students);
  const { stdout } = await tiltyard(folder, ['run', 'assignment.yaml', 'class/none', '--unconfined']);
  expect(stdout).toContain('again: tiltyard run assignment.yaml class/none');
});

test.each([[[OWN_TESTS]], [['{ problem: ./clamp, points: 70 }', OWN_TESTS]]])(
  'a kit tells of the part, and holds no version: %j',
  async (parts) => {
    const folder = folderWith({ ...under('clamp', COURSE), 'assignment.yaml': assignment(...parts) });
    const { exitCode, stderr } = await tiltyard(folder, ['kit', 'assignment.yaml', '--out', 'out']);
    expect(exitCode, stderr).toBe(0);
    const kit = filesUnder(join(folder, 'out'));
    expect(kit['README.md']).toContain('Your own tests are marked too, as "own tests", for 20 points.');
    expect(Object.keys(kit)).toContain('test/basic.test.js');
    expect(JSON.stringify(kit)).not.toMatch(new RegExp(`${SECRET}|no-floor|clamps 10`));
  },
);
