import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stress } from '../../harness/core/commands/stress.ts';
import { Harness } from '../../harness/core/harness.ts';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { READ, SUM_PROBLEM, summing, WRONG_SUM } from './programs.ts';
import { PATIENT, stressShipped, stressSum } from './support.ts';

describe('the bounds of a hunt', () => {
  test('a right solution passes exactly the runs asked for', async () => {
    const { report, exitCode } = await stressShipped('knight-moves', 'accepted/bfs.ts', ['--runs', '600']);
    expect([exitCode, report.version, report.runs, report.path, report.counterexample]).toEqual([
      0,
      1,
      600,
      'fast',
      null,
    ]);
  });

  test('--time alone ends a hunt', async () => {
    // Each input takes 100 ms or more, so no machine fits over ten in a second, and the default 30 s holds far more.
    const sleepy = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100); ${summing()}`;
    const { report, exitCode } = await stressSum(sleepy, ['--time', '1', '--fresh', '--jobs', '1']);
    expect([exitCode, report.counterexample]).toEqual([0, null]);
    expect(report.runs).toBeLessThanOrEqual(10);
  });
});

describe('an input that starts with a count', () => {
  const onTwoLarge = (misdeed) => `${summing()}\nif (values.filter((v) => v > 50).length > 1) { ${misdeed} }`;

  test.each([
    ['WA', WRONG_SUM],
    ['RE', onTwoLarge('null.crash')],
    ['PE', summing("(values.filter((v) => v > 50).length > 1 ? ' ' : '') + values.reduce((a, b) => a + b, 0)")],
  ])('shrinks to the least that gives %s', async (verdict, code) => {
    const { report } = await stressSum(code, PATIENT);
    expect(report.counterexample).toMatchObject({
      verdict,
      input: '2\n51 51\n',
      expected: '102\n',
      shrinking: 'complete',
    });
  });

  test.each([
    ['TLE', 'for (;;);'],
    ['MLE', 'const kept = []; for (let i = 0; i < 100; i++) kept.push(Buffer.alloc(8 << 20, 1));'],
  ])('survives a %s while screening, and reports it', async (verdict, misdeed) => {
    const flags = verdict === 'MLE' ? ['--time-limit', '10'] : [];
    const { report } = await stressSum(onTwoLarge(misdeed), ['--shrink-time', '2', ...flags]);
    expect([report.counterexample.verdict, report.path]).toEqual([verdict, 'fast']);
    expect(report.counterexample.input.match(/ ?\b(5[1-9]|[6-9]\d|100)\b/g).length).toBeGreaterThan(1);
  });

  test('does not slide from one failure into another', async () => {
    const code = `${summing('values.reduce((a, b) => a + b, 0) + Number(count > 2)')}\nif (values[0] === 1) null.crash;`;
    expect((await stressSum(code, PATIENT)).report.counterexample).toMatchObject({
      verdict: 'WA',
      input: '3\n2 1 1\n',
    });
  });

  test('a stored case shrinks under run --shrink', async () => {
    const values = Array.from({ length: 300 }, (_, index) => 1 + ((index * 37) % 100));
    const folder = folderWith({
      ...SUM_PROBLEM,
      'testcases/sum/big.in': `300\n${values.join(' ')}\n`,
      'testcases/sum/big.out': `${values.reduce((a, b) => a + b)}\n`,
      'mine.ts': WRONG_SUM,
    });
    const { report, exitCode } = await tiltyardJson(folder, [
      'run',
      'sum',
      'mine.ts',
      '--shrink',
      '--shrink-time',
      '80',
    ]);
    expect([exitCode, report.results[0].counterexample.input]).toEqual([1, '2\n51 51\n']);
  });

  test.each([
    ['text', { 'p/reference.ts': summing(), 'mine.ts': WRONG_SUM }, '3\n70 80 90\n'],
    [
      'a call',
      {
        'p/problem.yaml': 'call: f',
        'p/reference.ts': 'export const f = (values) => values.reduce((a, b) => a + b);',
        'mine.ts': 'export const f = () => 0;',
      },
      '[70, 80, 90]\n',
    ],
  ])('with no validator, a stored case is left as it is: %s', async (_, files, input) => {
    const folder = folderWith({
      ...{ 'p/problem.yaml': 'limits: { time: 5 }', 'p/testcases/a.in': input, 'p/testcases/a.out': '240\n' },
      ...files,
    });
    const { stdout } = await tiltyard(folder, ['run', 'p', 'mine.ts', '--shrink']);
    expect(stdout).toContain(`Counterexample  ${input.length} bytes`);
    expect(stdout).toContain('It was not shrunk: with no validator');
  });

  test('an interruption while shrinking keeps the best so far', async () => {
    const folder = folderWith({
      ...SUM_PROBLEM,
      'mine.ts': summing('values.reduce((a, b) => a + b, 0) + Number(count > 20)'),
    });
    const stopper = new AbortController();
    const harness = await Harness.open({});
    onTestFinished(() => harness.close());
    const onEvent = ({ type }) => type === 'shrink' && stopper.abort();
    const report = await stress(harness, join(folder, 'problems/sum'), join(folder, 'mine.ts'), {
      seed: 1,
      onEvent,
      signal: stopper.signal,
    });
    expect([report.interrupted, report.counterexample.shrinking]).toEqual([true, 'interrupted']);
    expect(Number.parseInt(report.counterexample.input, 10)).toBeGreaterThan(20);
  });
});

describe('three loose files', () => {
  const LOOSE = ['stress', 'mine.ts', '--against', 'brute.ts', '--seed', '1', ...PATIENT, '--generator'];
  const OWN_RANDOM = `let state = Number(process.argv[2]) % 2147483646 + 1;
    const below = (n: number) => (state = (state * 48271) % 2147483647) % n;
    const count = 2 + below(30);
    console.log(count); console.log(Array.from({ length: count }, () => 1 + below(100)).join(' '));`;
  const looseWith = (files) => folderWith({ 'mine.ts': WRONG_SUM, 'brute.ts': summing(), ...files });

  test('a generator that calls Math.random() shrinks by its draws', async () => {
    const folder = looseWith({
      'gen.js': `const count = Math.ceil(Math.random() * 400);
        console.log(count); console.log(Array.from({ length: count }, () => Math.ceil(Math.random() * 100)).join(' '));`,
    });
    const { report, exitCode } = await tiltyardJson(folder, [...LOOSE, 'gen.js']);
    expect([exitCode, report.counterexample]).toMatchObject([1, { input: '2\n51 51\n', shrunkBy: ['choices'] }]);
    expect(report.counterexample.original.length).toBe(report.counterexample.originalBytes);
  });

  test('any other gives the smallest failure of many seeds, and is told what would shrink further', async () => {
    const { stdout } = await tiltyard(looseWith({ 'gen.ts': OWN_RANDOM }), [...LOOSE, 'gen.ts']);
    expect(stdout).toMatch(/by trying more seeds\n +input +2\n +\d\d \d\d\n[\s\S]*give a --validator/);
  });

  test('with a validator, its input is edited too', async () => {
    const folder = looseWith({ 'gen.ts': OWN_RANDOM, 'val.ts': SUM_PROBLEM['problems/sum/validator.ts'] });
    const { report } = await tiltyardJson(folder, [...LOOSE, 'gen.ts', '--validator', 'val.ts']);
    expect(report.counterexample).toMatchObject({ input: '2\n51 51\n', shrunkBy: ['seeds', 'edits'] });
  });

  test('a generator that cannot be run is named', async () => {
    const folder = folderWith({ 'mine.ts': WRONG_SUM, 'brute.ts': summing(), gen: 'echo 1' });
    chmodSync(join(folder, 'gen'), 0o644);
    const { exitCode, stderr } = await tiltyard(folder, [...LOOSE, 'gen']);
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/Cannot run .*gen[\s\S]*executable/);
  });
});

describe("the problem's fault", () => {
  test.each([
    [
      'an invalid input',
      'generator.ts',
      SUM_PROBLEM['problems/sum/generator.ts'].replace('int(1, 100)', 'int(1, 101)'),
      /invalid input for seed \d+/,
    ],
    [
      'a crashing reference',
      'reference.ts',
      `${summing()}\nif (count > 3) null.crash;`,
      /reference\.ts:2 failed on seed \d+/,
    ],
  ])('%s is exit 2, with its seed', async (_, file, code, message) => {
    const folder = folderWith({ ...SUM_PROBLEM, 'mine.ts': summing(), [`problems/sum/${file}`]: code });
    const { exitCode, stderr } = await tiltyard(folder, ['stress', 'sum', 'mine.ts', '--seed', '1']);
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(message);
    expect(stderr).toContain("the problem's fault");
  });

  test('a generator that prints nothing accuses nobody', async () => {
    const folder = folderWith({
      'mine.ts': `${READ}[0].length;`,
      'brute.ts': summing(),
      'gen.ts': 'function main() {}',
    });
    const args = ['stress', 'mine.ts', '--against', 'brute.ts', '--generator', 'gen.ts'];
    const { exitCode, stderr } = await tiltyard(folder, args);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('gen.ts printed nothing')]);
  });

  test('a solution that does not compile is CE', async () => {
    const { report, exitCode } = await stressSum('let = = 1');
    expect([exitCode, report.counterexample, report.diagnostics[0].location.line]).toEqual([1, null, 1]);
  });
});

describe('only a fresh process accuses', () => {
  const IS_SCREENED = "new Error().stack.includes('screen-host')";

  test('a failure that only screening shows is dropped', async () => {
    const { report } = await stressSum(summing(`values.reduce((a, b) => a + b, 0) + Number(${IS_SCREENED})`), [
      '--runs',
      '6',
    ]);
    expect([report.counterexample, report.path]).toEqual([null, 'fresh']);
  });

  test('a failure that screening hides is found by a spot check', async () => {
    const { report } = await stressSum(summing(`values.reduce((a, b) => a + b, 0) + Number(!(${IS_SCREENED}))`), [
      '--shrink-time',
      '1',
    ]);
    expect([report.counterexample.verdict, report.path]).toEqual(['WA', 'fresh']);
  });

  test('what screening cannot host gets fresh processes, and the report says why', async () => {
    const { report } = await stressSum(`require('worker_threads'); ${summing()}`, ['--runs', '4']);
    expect([report.runs, report.path, report.pathReason]).toEqual([4, 'fresh', 'it uses the worker_threads module']);
  });

  test.runIf(HAS_NATIVE)('screening is confined too', async () => {
    const folder = folderWith({ ...SUM_PROBLEM, 'canary.txt': '0' });
    const peek = `+ Number(require('fs').readFileSync(${JSON.stringify(join(folder, 'canary.txt'))}, 'utf8'))`;
    // Only some inputs peek, and no spot check falls on them.
    const files = {
      'mine.ts': `const text = ${READ}; console.log(text === '1\\n' ? 0 ${peek} : 0);`,
      'zero.ts': 'console.log(0)',
    };
    const generator = { 'gen.js': 'console.log(Number(process.argv[2]) % 7)' };
    const cwd = folderWith({ ...files, ...generator });
    const args = [
      'stress',
      'mine.ts',
      '--against',
      'zero.ts',
      '--generator',
      'gen.js',
      '--seed',
      '1',
      '--runs',
      '20',
      '--shrink-time',
      '0',
    ];
    const { report } = await tiltyardJson(cwd, args);
    expect([report.counterexample.verdict, report.path, report.runs > 1]).toEqual(['RE', 'fast', true]);
    expect((await tiltyardJson(cwd, [...args, '--unconfined'])).report.counterexample).toBe(null);
  });
});
