import { expect, test } from 'vitest';
import { NO_COLOUR } from '../../harness/report/account.ts';
import { strengthLines } from '../../harness/report/strength.ts';
import { measureStrength } from '../../harness/verify/strength.ts';
import { folderWith, tiltyard } from '../support/cli.ts';
import { reportOf, savedReport } from '../support/reports.ts';
import { printing } from '../support/workspace.ts';

const workspace = () =>
  folderWith({
    'problems/sum/problem.yaml': 'limits:\n  time: 20\n  output: 1\n',
    'testcases/sum/main/01.in': '2 2\n',
    'testcases/sum/main/01.out': '4\n',
    'testcases/sum/main/02.in': '2 2\r\n',
    'testcases/sum/main/02.out': '4\n',
    'testcases/sum/main/03-unequal.in': '2 3\n',
    'testcases/sum/main/03-unequal.out': '5\n',
    'solutions/sum/accepted/right.ts': printing('a + b'),
    'solutions/sum/wrong-answer/product.ts': printing('a * b'),
    'solutions/sum/wrong-answer/zero.ts': printing('0'),
    'solutions/sum/output-limit-exceeded/loud.ts': printing("'x'.repeat(2e6)"),
    'solutions/sum/compile-error/broken.ts': 'let = = ;',
  });

test('verify says what each case is good for, in every format, and still exits 0', async () => {
  const folder = workspace();
  const { stdout, exitCode } = await tiltyard(folder, ['verify', '--format', 'markdown']);
  for (const text of [stdout, savedReport(folder, 'md')]) {
    expect(text).toMatch(/WA +product\.ts +··W\n +WA +zero\.ts +WWW\n +OLE loud\.ts +O\?\?\n/);
    expect(text).toContain('3=03-unequal');
    expect(text).toContain('Cases with the same input\n  main/01, main/02');
  }
  const [{ coverage, duplicates, margin }] = JSON.parse(savedReport(folder, 'json')).strength;
  // loud.ts has one rejection too, but never met the other cases.
  expect(coverage.caughtByOneCase).toEqual([
    { solution: 'solutions/sum/wrong-answer/product.ts', case: 'main/03-unequal' },
  ]);
  expect(coverage.rejections.map(({ rejectedBy, notRun }) => [rejectedBy.length, notRun])).toEqual([
    [1, 0],
    [3, 0],
    [1, 2],
  ]);
  expect(duplicates).toEqual([['main/01', 'main/02']]);
  expect(margin).toMatchObject({ limitMs: 20_000, slowestAccepted: { solution: 'solutions/sum/accepted/right.ts' } });
  expect(exitCode).toBe(0);
});

test('--fail-fast leaves out what needs every case', async () => {
  const folder = workspace();
  const { stdout } = await tiltyard(folder, ['verify', '--fail-fast']);
  expect(stdout).toMatch(/Time limit 20000 ms: slowest accepted.*\nCases with the same input/);
  expect(stdout).not.toMatch(/Which case|only one case/);
  expect(JSON.parse(savedReport(folder, 'json')).strength[0].coverage).toBeUndefined();
});

function marginLine(...runs) {
  const changes = runs.map(([expected, verdict, cpuMs]) => ({ expected, verdict, failure: { verdict, cpuMs } }));
  const problem = { id: 'p', cases: [], limits: { timeMs: 1000 } };
  return strengthLines(NO_COLOUR, measureStrength(problem, reportOf(...changes).results, true))[0];
}

test('a too-slow time is a bound, unless the solution finished; an idle one is left out', () => {
  const runs = [
    ['AC', 'AC', 100],
    ['AC', 'AC', 300],
    ['TLE', 'TLE', 2005],
    ['TLE', 'TLE', 1409],
    ['TLE', 'TLE', 40],
  ];
  expect(marginLine(...runs)).toBe(
    'Time limit 1000 ms: slowest accepted 300 ms (30%), fastest too slow at least 1409 ms (140%)',
  );
  expect(marginLine(...runs, ['TLE', 'AC', 900])).toMatch(/fastest too slow 900 ms \(90%\)$/);
  expect(marginLine()).toBeUndefined();
});

test.each([
  [36, 6, 1],
  [150, 1, 3],
  [10_000, 1, 5],
])('%i cases in %i groups fit 110 columns in %i bands', (count, groups, bands) => {
  const cases = Array.from(
    { length: count },
    (_, index) => `group-${Math.floor((index * groups) / count)}/${'n'.repeat(50)}${index}`,
  );
  const rejections = [{ solution: `${'s'.repeat(80)}.ts`, expected: 'WA', rejectedBy: [], notRun: 0 }];
  const strength = { coverage: { cases, rejections, caughtByOneCase: [] }, duplicates: [], margin: { limitMs: 1 } };
  const lines = strengthLines(NO_COLOUR, strength);
  expect(lines.filter(({ length }) => length > 110)).toEqual([]);
  const rows = lines.filter((line) => line.startsWith('  WA'));
  expect(rows).toHaveLength(bands);
  expect(rows.join('').match(/·/g)).toHaveLength(Math.min(count, 200));
});
