import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SUM_PROBLEM, summing, WRONG_SUM } from '../stress/programs.ts';
import { folderWith, ROOT, tiltyard, tiltyardJson } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';

const scoresOf = ({ results }) => Object.fromEntries(results.map(({ solution, score }) => [solution, score]));
const read = (...path) => readFileSync(join(...path), 'utf8');

describe.runIf(HAS_NATIVE)('grade', () => {
  test('the example class', async () => {
    const out = folderWith();
    const args = ['grade', 'camelot', 'examples/class', '--roster', 'examples/roster.csv', '--out', out];
    const { report, exitCode } = await tiltyardJson(ROOT, args);
    expect(exitCode).toBe(0);
    expect(
      report.results.map(({ solution, status, verdict, score, student }) => [
        solution,
        status,
        verdict,
        score,
        student.late,
      ]),
    ).toEqual([
      ['101', 'graded', 'AC', 100, false],
      ['102', 'graded', 'AC', 100, false],
      ['103', 'graded', 'WA', 60, true],
      ['104', 'graded', 'WA', 85, false],
      ['105', 'graded', 'AC', 100, false],
      ['106', 'compile-error', 'CE', 0, false],
      ['107', 'graded', 'RE', 0, false],
      ['108', 'no-solution', null, null, false],
      ['109', 'no-submission', null, null, false],
    ]);
    expect(read(out, 'upload-roster.csv')).toBe(read(out, 'canvas-import.csv'));
    const [headings, , ...marked] = read(out, 'canvas-import.csv').trim().split('\n');
    expect(headings.split(',').slice(0, -1)).toEqual(['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section']);
    expect(marked.map((row) => Number(row.split(',').at(-1)))).toEqual([20, 20, 12, 17, 20, 0, 0]);
    expect(read(out, 'grades.csv').trim().split('\n')).toHaveLength(10);
    expect(readdirSync(join(out, 'feedback'))).toHaveLength(9);
    expect(read(out, 'index.html')).toContain('Class report · 9 students');
  });

  test('--hunt shows what the tests let through, and changes no grade', async () => {
    const folder = folderWith({
      ...SUM_PROBLEM,
      ...{ 'testcases/sum/1.in': '2\n1 2\n', 'testcases/sum/1.out': '3\n' },
      ...{ 'class/s1.ts': summing(), 'class/s2.ts': WRONG_SUM, 'class/s3.ts': 'console.log(0)' },
    });
    const { report, exitCode } = await tiltyardJson(folder, ['grade', 'sum', 'class', '--hunt-runs', '600']);
    expect([exitCode, scoresOf(report)]).toEqual([0, { s1: 100, s2: 100, s3: 0 }]);
    expect(report.results.map(({ counterexample }) => counterexample?.input)).toEqual([
      undefined,
      '2\n51 51\n',
      undefined,
    ]);
    expect(report.results[0].huntedInputs).toBe(600);
  });

  test('a hunt that finds nothing says so, and one in a slow submission is cut short', async () => {
    const pause = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);';
    const folder = folderWith({
      ...SUM_PROBLEM,
      ...{ 'testcases/sum/1.in': '2\n1 2\n', 'testcases/sum/1.out': '3\n', 'class/s1.ts': `${summing()}\n${pause}` },
    });
    const shownBy = async (...flags) => [
      (await tiltyard(folder, ['grade', 'sum', 'class', ...flags])).stdout,
      read(folder, 'reports/index.html'),
    ];
    for (const text of await shownBy('--hunt-runs', '3')) {
      expect(text).toContain('The hunt found nothing wrong with 1 full-marks submission, in 3 inputs.');
      expect(text).not.toContain('cut short');
    }
    for (const text of await shownBy('--hunt-runs', '900', '--hunt-time', '1'))
      expect(text).toMatch(/cut short.*Stopped after \d+ of 900 inputs/s);
  });
});
