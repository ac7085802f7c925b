import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, renderFeedback, renderFeedbackZip } from '../../../harness/index.ts';
import { js, SUM_CASES } from '../../support/class.ts';
import { folderWith, tiltyard } from '../../support/cli.ts';
import { canvas } from '../roster/support.ts';
import { unzip } from './support.ts';

const classroom = () =>
  folderWith({
    ...SUM_CASES,
    'assignment.yaml': 'version: 1\ntitle: Lab\nproblems:\n  - { problem: ./sum, points: 10, file: "sum.*" }\n',
    'roster.csv': canvas(),
    'canvas/one_11_901_sum.js': js('a + b', '// mark-of-11'),
    'canvas/two_LATE_12_902_sum.js': js('a - b', '// mark-of-12'),
    'moodle/One_5_assignsubmission_file/sum.js': js(),
    'typed/one_11_text.html': 'text',
    'typed/two_12_text.html': 'text',
  });
const gradeIn = (folder, ...args) => tiltyard(folder, ['grade', ...args, '--unconfined']);
const zipIn = (folder) => unzip(readFileSync(join(folder, 'reports/feedback.zip')));

test("an assignment's pages go back to Canvas, after a regrade too", async () => {
  const folder = classroom();
  for (const runs of ['4 cases run', '0 cases run']) {
    const { stdout } = await gradeIn(
      folder,
      'assignment.yaml',
      'canvas',
      '--roster',
      'roster.csv',
      '--column',
      'Lab 1',
    );
    expect(stdout).toContain(runs);
    expect(stdout).toMatch(/for 2 of 4 students\n.*Re-Upload Submissions.*\n.*\n.*nothing handed in.*\(13\).*\(14\)/);
    const pages = Object.entries(await zipIn(folder));
    expect(pages.map(([name, text]) => [name, ...new Set(text.match(/mark-of-\d+/g))])).toEqual([
      ['one_11_901_feedback.html', 'mark-of-11'],
      ['two_LATE_12_902_feedback.html', 'mark-of-12'],
    ]);
    expect(pages[0][1]).toMatch(/^<!--.*rename this file.*-->\n<!doctype html>/i);
  }
});

test("nothing is left of an earlier class's zip", async () => {
  const folder = classroom();
  await gradeIn(folder, 'sum', 'canvas');
  expect((await gradeIn(folder, 'sum', 'moodle', '--no-teams')).stdout).toContain(
    'Upload multiple feedback files in a zip',
  );
  expect(Object.keys(await zipIn(folder))).toEqual(['One_5_assignsubmission_file_feedback.html']);
  expect((await gradeIn(folder, 'sum', 'typed')).stdout).toContain('for 0 of 2 students');
  expect(existsSync(join(folder, 'reports/feedback.zip'))).toBe(false);
});

test('the library renders it, also from a stored report', async () => {
  const folder = classroom();
  const report = await grade(join(folder, 'sum'), join(folder, 'moodle'), { unconfined: true, teams: false });
  for (const each of [report, JSON.parse(JSON.stringify(report))])
    expect(await unzip(await renderFeedbackZip(each, { reveal: 'all' }))).toEqual({
      'One_5_assignsubmission_file_feedback.html': renderFeedback(each, '5', { reveal: 'all' }),
    });
});
