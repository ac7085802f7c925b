import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { js, SUM_CASES } from '../support/class.ts';
import { folderWith, tiltyard, under, writeFiles } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { filesUnder } from '../support/workspace.ts';

const WEEK = { ...SUM_CASES, 'class/s1.js': js(), 'class/s2.js': js('0') };
const grade = (folder, week) => tiltyard(folder, ['grade', `${week}/sum`, `${week}/class`, '--time-limit', '20']);

const classFilesIn = (folder) =>
  Object.fromEntries(Object.entries(filesUnder(folder)).filter(([path]) => !/^(\.cache|earlier|grade-)/.test(path)));

describe.runIf(HAS_NATIVE)('grading into a folder that has grades', () => {
  test.each([
    ['another problem of the same name', 'two', () => {}],
    [
      "the same folders with another week's work",
      'one',
      (folder) => writeFiles(folder, under('one/class', { 's1.js': js('1'), 's2.js': js('2') })),
    ],
    ['a part of the class', 'one', (folder) => rmSync(join(folder, 'one/class/s2.js'))],
    ['a gradebook that was edited', 'one', (folder) => writeFiles(folder, { 'reports/grades.csv': 'mine' })],
    [
      'grades of which there is no record',
      'two',
      (folder) => rmSync(join(folder, 'reports/.cache'), { recursive: true }),
    ],
  ])('moves them aside for %s, and says where', async (_, week, change) => {
    const folder = folderWith({ ...under('one', WEEK), ...under('two', { ...SUM_CASES, 'class/s3.js': js() }) });
    await grade(folder, 'one');
    change(folder);
    const before = classFilesIn(join(folder, 'reports'));
    const { stderr, exitCode } = await grade(folder, week);
    const [, keptIn] = /are now in (reports\/earlier\/\S+)\./.exec(stderr) ?? [];
    expect([exitCode, filesUnder(join(folder, keptIn))]).toEqual([0, before]);
    expect(readdirSync(join(folder, 'reports/feedback'))).toEqual(
      readdirSync(join(folder, week, 'class')).map((name) => name.replace('.js', '.html')),
    );
  });

  test("moves them aside although one student has sent last week's file again", async () => {
    const folder = folderWith(under('one', { ...WEEK, 'class/s3.js': js('3') }));
    await grade(folder, 'one');
    const before = classFilesIn(join(folder, 'reports'));
    writeFiles(folder, under('one/class', { 's1.js': js('1'), 's2.js': js('2') }));
    await grade(folder, 'one');
    expect(filesUnder(join(folder, 'reports/earlier/sum'))).toEqual(before);
  });

  test('replaces them in a regrade with a new case, a resubmission and a latecomer', async () => {
    const folder = folderWith(under('one', WEEK));
    await grade(folder, 'one');
    writeFiles(
      folder,
      under('one', { 'sum/secret/2.in': '1 1\n', 'sum/secret/2.out': '2\n', 'class/s2.js': js(), 'class/s3.js': js() }),
    );
    await grade(folder, 'one');
    expect(existsSync(join(folder, 'reports/earlier'))).toBe(false);
    expect(filesUnder(folder)['reports/grades.csv'].match(/^s\d,.*,100,/gm)).toHaveLength(3);
  });
});
