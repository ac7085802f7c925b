import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../sandbox/confinement/probe.ts';
import { READ } from '../stress/programs.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';

const ECHO = `console.log(${READ});`;
const CASES = {
  'cases/sample/1.in': '1\n',
  'cases/sample/1.out': '1\n',
  'cases/a/2.in': '2\n',
  'cases/a/2.out': '2\n',
  'cases/a/3.in': '3\n',
  'cases/a/3.out': '3\n',
};
const GRADE = ['grade', 'cases', 'class'];
const classroom = (files = {}) =>
  folderWith({ ...CASES, 'class/s1.ts': ECHO, 'class/s2.ts': 'console.log(2)', ...files });
const scoresOf = ({ results }) => Object.fromEntries(results.map(({ solution, score }) => [solution, score]));
const read = (...path) => readFileSync(join(...path), 'utf8');

describe.runIf(HAS_NATIVE)('grade', () => {
  test('without confinement it judges nobody, unless told to', async () => {
    const folder = classroom();
    const refused = await tiltyard(folder, [...GRADE, '--sandbox', 'portable']);
    expect([refused.exitCode, refused.stdout, existsSync(join(folder, 'reports/grades.csv'))]).toEqual([2, '', false]);
    expect(refused.stderr).toMatch(/Nobody was judged[\s\S]*--unconfined/);
    const { report, stderr } = await tiltyardJson(folder, [...GRADE, '--sandbox', 'portable', '--unconfined']);
    expect([scoresOf(report), report.results[0].sandbox.confined]).toEqual([{ s1: 100, s2: 50 }, false]);
    expect(stderr).toContain('not confined');
  });

  test("a student cannot import a classmate's file", async () => {
    const { report } = await tiltyardJson(
      classroom({ 'class/s3/main.ts': "import '../s1.ts';", 'class/s4.ts': "import './s1.ts';" }),
      GRADE,
    );
    expect(report.results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'CE', 'CE']);
  });

  test('an ambiguous entry is listed, and the teacher settles it', async () => {
    const folder = classroom({ 'class/s3/first.ts': `${ECHO} // again`, 'class/s3/second.ts': ECHO });
    expect((await tiltyard(folder, GRADE)).stdout).toMatch(
      /several possible entry files\n.*samples do not decide.*\n.*one of these:\n +--entry s3=first\.ts\n +--entry s3=second\.ts/,
    );
    expect(scoresOf((await tiltyardJson(folder, [...GRADE, '--entry', 's3=second.ts'])).report).s3).toBe(100);
  });

  test('feedback holds nothing of a hidden case, or of anyone else, unless the teacher reveals it', async () => {
    const folder = classroom({
      'cases/a/3.in': 'hidden-input\n',
      'cases/a/3.out': 'hidden-answer\n',
      'class/s1.ts': `const text = ${READ}; console.log(text); console.error(text);`,
      'class/s2.ts': `throw new Error(${READ}); // only-in-s2`,
      'class/s3.ts': `require('fs').readFileSync('/' + ${READ}.trim());`,
    });
    const pages = () =>
      readdirSync(join(folder, 'reports/feedback')).map((name) =>
        read(folder, 'reports/feedback', name).replace(/<\/?(mark|span)[^>]*>/g, ''),
      );
    await tiltyard(folder, GRADE);
    expect(pages().join()).not.toMatch(/hidden-(input|answer)/);
    expect(pages().map((page) => page.includes('only-in-s2'))).toEqual([false, true, false]);
    await tiltyard(folder, [...GRADE, '--reveal', 'all']);
    expect(pages()[0]).toMatch(/hidden-input[\s\S]*hidden-answer/);
  });

  test("an earlier class's feedback goes, and the teacher's own files stay", async () => {
    const folder = classroom({ 'reports/feedback/mine.html': '' });
    await tiltyard(folder, GRADE);
    rmSync(join(folder, 'class/s2.ts'));
    await tiltyard(folder, GRADE);
    expect(readdirSync(join(folder, 'reports/feedback')).sort()).toEqual(['mine.html', 's1.html']);
  });
});

describe.runIf(HAS_NATIVE)('regrading', () => {
  test('runs only what changed', async () => {
    const folder = classroom({ 'class/broken.ts': 'let = =' });
    const freshRuns = async (...flags) => (await tiltyardJson(folder, [...GRADE, ...flags])).report.runs.fresh;
    const first = await tiltyardJson(folder, GRADE);
    const second = await tiltyardJson(folder, GRADE);
    expect([first.report.runs, second.report.runs]).toEqual([
      { fresh: 6, cached: 0 },
      { fresh: 0, cached: 6 },
    ]);
    expect(second.report.results).toEqual(first.report.results);

    writeFiles(folder, { 'class/late.ts': 'console.log(3)' });
    expect(await freshRuns()).toBe(3);
    writeFiles(folder, { 'cases/a/4.in': '4\n', 'cases/a/4.out': '4\n' });
    expect(await freshRuns()).toBe(3);
    writeFiles(folder, { 'cases/a/4.out': '3\n' });
    expect(scoresOf((await tiltyardJson(folder, GRADE)).report)).toEqual({
      broken: 0,
      late: 66.67,
      s1: 66.67,
      s2: 33.33,
    });
    for (const flags of [['--time-limit', '3'], ['--compare', 'tokens'], ['--unconfined'], ['--no-cache']]) {
      expect(await freshRuns(...flags), flags.join(' ')).toBe(12);
    }
  });

  test('a killed run resumes where it stopped', async () => {
    const students = Array.from({ length: 12 }, (_, id) => [`class/t${id}.ts`, `${ECHO} // ${id}`]);
    const folder = classroom(Object.fromEntries(students));
    const cache = join(folder, 'reports/.cache/results');
    const killed = tiltyard(folder, [...GRADE, '--jobs', '1'], { env: { TMPDIR: folderWith() } });
    await until(() => existsSync(cache) && readdirSync(cache).length >= 2);
    killed.kill('SIGKILL');
    expect((await killed).signal).toBe('SIGKILL');
    for (const name of readdirSync(cache)) appendFileSync(join(cache, name), '\n{"origin":{"sandb');

    const { runs, results } = (await tiltyardJson(folder, GRADE)).report;
    expect(runs.cached).toBeGreaterThanOrEqual(2);
    expect([runs.cached + runs.fresh, results.filter(({ score }) => score === 100).length]).toEqual([42, 13]);
    expect((await tiltyardJson(folder, GRADE)).report.runs.fresh).toBe(0);
  });

  test('two runs at once agree, and leave a whole cache', async () => {
    const folder = classroom();
    const both = await Promise.all([tiltyardJson(folder, GRADE), tiltyardJson(folder, GRADE)]);
    const third = await tiltyardJson(folder, GRADE);
    for (const { report } of [...both, third]) expect(scoresOf(report)).toEqual({ s1: 100, s2: 50 });
    expect(third.report.runs.fresh).toBe(0);
  });

  test('a judge error is no score, and is not remembered', async () => {
    const folder = classroom({ 'class/s2.ts': "process.kill(process.ppid, 'SIGTERM'); setTimeout(() => {}, 5000);" });
    await tiltyard(folder, [...GRADE, '--unconfined']);
    const { report, exitCode } = await tiltyardJson(folder, [...GRADE, '--unconfined']);
    expect([exitCode, report.runs, report.results[1].status, report.results[1].score]).toEqual([
      3,
      { fresh: 3, cached: 3 },
      'judge-error',
      null,
    ]);
  });
});
