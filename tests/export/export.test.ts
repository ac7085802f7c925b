import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT, tiltyard, tiltyardJson } from '../support/cli.ts';
import { has } from '../support/tools.ts';

const scoresByFile = ({ results }) =>
  Object.fromEntries(results.map(({ solution, score }) => [solution.split('/').at(-1), score]));

const TOOLS = { '.cpp': 'g++', '.py': 'python3' };
const canRun = (file) => !TOOLS[extname(file)] || has(TOOLS[extname(file)]);

describe.runIf(process.platform !== 'win32')('export', () => {
  test.each([
    ['knight-moves', 'knightmoves', { 'table.cpp': 100, 'frontier.py': 100, 'reference.ts': 100, 'formula.ts': 30 }],
    ['camelot', 'camelot', { 'enumerate.cpp': 100, 'rows.py': 100, dijkstra: 100, 'two-step-king.ts': 60 }],
  ])('%s survives verify, with the same scores', { timeout: 400_000 }, async (id, name, scores) => {
    const out = folderWith();
    expect((await tiltyard(ROOT, ['export', id, '--out', out])).stdout).toContain('what is PE here is accepted there');
    const { report, exitCode } = await tiltyardJson(out, ['verify', name], { timeout: 390_000 });
    expect([exitCode, report.checks.flatMap(({ faults }) => faults)]).toEqual([0, []]);
    expect(report.skippedSolutions.filter(({ solution }) => canRun(solution))).toEqual([]);
    expect(scoresByFile(report)).toMatchObject(
      Object.fromEntries(Object.entries(scores).filter(([file]) => canRun(file))),
    );
  });

  const SMALL = {
    'p/problem.yaml': 'limits: { time: 2.5 }',
    'p/validator.ts': 'export default (input) => { input.int(1, 9); input.newline(); };',
  };
  const CASES = Object.fromEntries(
    [2, 4, 6].flatMap((n) => [
      [`p/testcases/${n}.in`, `${n}\n`],
      [`p/testcases/${n}.out`, `${n}\n`],
    ]),
  );

  test.each([
    ['a tolerance', { 'p/problem.yaml': 'comparison: float\ntolerance: 0.5' }, 'console.log(2.5)', 66.67],
    [
      'a checker',
      { 'p/checker.ts': 'export default ({ input, output }) => Number(output) >= Number(input);' },
      'console.log(5)',
      66.67,
    ],
    [
      'an interactor',
      { 'p/interactor.ts': 'export default ({ input, receive }) => Number(receive()) < Number(input);' },
      'console.log(3)',
      66.67,
    ],
  ])('carries %s', async (_, files, solution, score) => {
    const folder = folderWith({ ...SMALL, ...CASES, ...files, 'mine.ts': solution });
    await tiltyard(folder, ['export', 'p', '--out', 'out']);
    for (const problem of ['p', 'out/p'])
      expect((await tiltyardJson(folder, ['run', problem, 'mine.ts'])).report.results[0].score).toBe(score);
  });

  test.each(['2025-09', '2023-07-draft'])('writes %s as pass-fail, with known extensions', async (version) => {
    const echo = 'console.log(require("fs").readFileSync(0, "utf8").trim())';
    const folder = folderWith({
      ...SMALL,
      ...CASES,
      'p/solutions/accepted/a.cjs': echo,
      'p/solutions/accepted/b.mts': echo,
    });
    const { stdout } = await tiltyard(folder, [
      'export',
      'p',
      '--out',
      'out',
      '--pass-fail',
      '--kattis-version',
      version,
    ]);
    expect(stdout).toMatch(/Left out.*b\.mts/);
    expect(readdirSync(join(folder, 'out/p/submissions/accepted'))).toEqual(['a.js']);
    expect((await tiltyard(folder, ['verify', 'out/p'])).exitCode).toBe(0);
  });

  test('keeps a .cjs solution whose .js name is taken', async () => {
    const solutions = { 'p/solutions/accepted/a.cjs': '// first', 'p/solutions/accepted/a.js': '// second' };
    const folder = folderWith({ ...SMALL, ...CASES, ...solutions });
    await tiltyard(folder, ['export', 'p', '--out', 'out']);
    const textOf = (name) => readFileSync(join(folder, 'out/p/submissions/accepted', name), 'utf8');
    expect(['a-cjs.js', 'a.js'].map(textOf)).toEqual(['// first', '// second']);
  });

  const DRAFT = ['export', 'p', '--out', 'out', '--kattis-version', '2023-07-draft'];

  test('writes the draft only as pass-fail', async () => {
    const folder = folderWith({ ...SMALL, ...CASES });
    expect(await tiltyard(folder, DRAFT)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('--pass-fail'),
    });
    expect(existsSync(join(folder, 'out/p'))).toBe(false);
  });

  test.each([
    ['a tolerance', { 'p/problem.yaml': 'comparison: float\ntolerance: 0.9' }],
    ['a checker', { 'p/checker.ts': 'export default ({ output }) => Number(output) < 9;' }],
  ])('the draft carries %s', async (_, files) => {
    const folder = folderWith({ ...SMALL, ...CASES, ...files, 'a.js': 'console.log(2.5)', 'b.js': 'console.log(99)' });
    await tiltyard(folder, [...DRAFT, '--pass-fail']);
    const { report } = await tiltyardJson(folder, ['run', 'out/p', 'a.js', 'b.js']);
    expect(report.results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  });

  test("the draft's validators each have a folder, whose build script makes them runnable", async () => {
    const folder = folderWith({ ...SMALL, ...CASES, 'p/checker.ts': 'export default () => true;' });
    await tiltyard(folder, [...DRAFT, '--pass-fail']);
    expect(readdirSync(join(folder, 'out/p/output_validator'))).toEqual(['validator']);
    const data = ['in', 'out'].map((kind) => join(folder, `p/testcases/2.${kind}`));
    for (const [home, args] of Object.entries({ input_validators: [], output_validator: [...data, `${folder}/`] })) {
      const cwd = join(folder, 'out/p', home, 'validator');
      // As an archive may leave it.
      chmodSync(join(cwd, 'run'), 0o644);
      await execa('./build', { cwd });
      expect((await execa('./run', args, { cwd, input: '2\n', reject: false })).exitCode).toBe(42);
    }
  });

  test('never overwrites', async () => {
    const folder = folderWith({ ...SMALL, ...CASES, 'out/p/problem.yaml': 'mine' });
    expect(await tiltyard(folder, ['export', 'p', '--out', 'out'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('exists already'),
    });
    expect(readFileSync(join(folder, 'out/p/problem.yaml'), 'utf8')).toBe('mine');
  });
});
