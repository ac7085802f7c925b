import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tiltyard, tiltyardJson } from '../support/cli.ts';
import { ECHO, ONE_CASE } from '../support/judging.ts';
import { filesUnder } from '../support/workspace.ts';

/** Echoing passes all of these but main/2. */
const MIXED = {
  'cases/main/10.in': '1',
  'cases/main/10.ans': '1',
  'cases/main/2.in': '1',
  'cases/main/2.out': '2',
  'cases/sample/1.in': '1',
  'cases/sample/1.out': '1',
  'cases/top.in': '1',
  'cases/top.out': '1',
  'cases/a.out': '\0',
  'cases/._top.in': '\0',
  'echo.ts': ECHO,
};

const runMixed = (...flags) => tiltyardJson(folderWith(MIXED), ['run', 'cases', 'echo.ts', ...flags]);
const namesIn = ({ report }) => report.results[0].cases.map(({ name }) => name);

test('a bare folder needs no configuration, and the report has the promised fields', async () => {
  const { report, exitCode, stderr } = await runMixed();
  const usage = { cpuMs: expect.any(Number), wallMs: expect.any(Number), memoryKiB: expect.any(Number) };
  expect(report).toMatchObject({ version: 1, command: 'run' });
  expect(report.results).toMatchObject([
    { problem: 'cases', solution: 'echo.ts', verdict: 'WA', score: 66.67, maxScore: 100, skipped: 0 },
  ]);
  expect(report.results[0].cases).toMatchObject([
    { name: 'sample/1', verdict: 'AC', ...usage },
    { name: 'main/2', verdict: 'WA', ...usage },
    { name: 'main/10', verdict: 'AC', ...usage },
    { name: 'top', verdict: 'AC', ...usage },
  ]);
  expect(exitCode).toBe(1);
  expect(stderr).not.toContain('Error');
});

test.each([
  [['main/10'], ['main/10'], 0],
  [['main'], ['main/2', 'main/10'], 1],
  [['*/1*'], ['sample/1', 'main/10'], 0],
  [['tests', 'sample/1.in', 'sample'], ['sample/1', 'top'], 0],
])('--case %j runs %j and exits %i', async (patterns, names, exitCode) => {
  const run = await runMixed(...patterns.flatMap((pattern) => ['--case', pattern]));
  expect([namesIn(run), run.exitCode]).toEqual([names, exitCode]);
});

test.each(['1', '4'])('--fail-fast reports up to the first failure, with %s jobs', async (jobs) => {
  const run = await runMixed('--fail-fast', '--jobs', jobs);
  expect(namesIn(run)).toEqual(['sample/1', 'main/2']);
  expect(run.report.results[0]).toMatchObject({ verdict: 'WA', skipped: 2 });
});

test('problem.yaml sets the limits, the comparison and the points', async () => {
  const folder = folderWith({
    'p/problem.yaml': `limits: { time: 7.5, memory: 99, output: 2 }\ncomparison: float\ntolerance: 0.1\ngroups:
      [{ name: each, points: 30, scoring: per-case }, { name: all, points: 70 }]`,
    ...Object.fromEntries(
      ['each', 'all'].flatMap((group) =>
        Object.entries({ '1.in': '1', '1.out': '1.05', '2.in': '1', '2.out': '2' }).map(([file, text]) => [
          `p/testcases/${group}/${file}`,
          text,
        ]),
      ),
    ),
    'echo.ts': ECHO,
  });
  const { report } = await tiltyardJson(folder, ['run', 'p', 'echo.ts']);
  const limits = { timeMs: 7500, memoryMiB: 99, outputMiB: 2 };
  expect(report.results[0]).toMatchObject({ score: 15, maxScore: 100, limits });
});

test('each run leaves one whole report of its own, the same as --json prints', async () => {
  const folder = folderWith({ ...ONE_CASE, 'echo.ts': ECHO });
  const run = (...flags) => tiltyardJson(folder, ['run', 'cases', 'echo.ts', ...flags]);
  const [first, second] = await Promise.all([run(), run(), run('--out', 'else/where')]);
  const saved = Object.values(filesUnder(join(folder, 'reports')));
  expect(saved.sort()).toEqual([`${first.stdout}\n`, `${second.stdout}\n`].sort());
  expect(readdirSync(join(folder, 'else/where'))).toEqual([expect.stringMatching(/^run-.*\.json$/)]);
});

test('a pipe gets plain lines, and NO_COLOR beats FORCE_COLOR', async () => {
  const folder = folderWith(MIXED);
  const printed = async (env) =>
    (await tiltyard(folder, ['run', 'cases', 'echo.ts', '--case', 'main'], { env })).stdout;
  expect(await printed({ FORCE_COLOR: '1' })).toContain('\x1b[31m');
  expect(await printed({})).not.toMatch(/(?!\n)\p{Cc}|░/u);
  expect(await printed({ FORCE_COLOR: '1', NO_COLOR: '1' })).not.toContain('\x1b');
});

test('a reader that leaves early costs neither the report nor the exit code', async () => {
  const folder = folderWith({ ...ONE_CASE, 'echo.ts': ECHO });
  const run = tiltyard(folder, ['run', 'cases', 'echo.ts']);
  run.stdout.destroy();
  expect((await run).exitCode).toBe(0);
  expect(readdirSync(join(folder, 'reports'))).toHaveLength(1);
});

test('a failure shows the very query, marks the difference and says how to repeat it', async () => {
  const command = 'run knight-moves solutions/knight-moves/wrong-answer/formula.ts --case sample/01 --time-limit 20';
  const { stdout } = await tiltyard(ROOT, [...command.split(' '), '--out', folderWith()]);
  expect(stdout).toContain(`
  sample/01, line 2
    input     a1 b2
    expected  To get from a1 to b2 takes 4 knight moves.
    got       To get from a1 to b2 takes 2 knight moves.
                                         ^
`);
  expect(stdout).toContain(`Run this case again: tiltyard ${command}\n`);
});

test('a crash and a compile error are shown with their line', async () => {
  const folder = folderWith({ ...ONE_CASE, 'crash.ts': '\nnull.x;', 'syntax.ts': 'let = = 1;' });
  const { stdout, exitCode } = await tiltyard(folder, ['run', 'cases', 'crash.ts', 'syntax.ts']);
  expect(stdout).toMatch(/RE +crash\.ts[\s\S]*TypeError.*\n +at +crash\.ts:2\n +null\.x;/);
  expect(stdout).toMatch(/CE +syntax\.ts[\s\S]*at +syntax\.ts:1\n +let = = 1;/);
  expect(exitCode).toBe(1);
});
