import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as library from '../../harness/index.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { spin } from '../support/judging.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const PROBLEM = { 'p/problem.yaml': 'limits: { time: 30 }', 'p/testcases/1.in': '1', 'p/testcases/1.out': '42' };

async function opened(options) {
  const harness = await library.openHarness(options);
  onTestFinished(harness.close);
  return harness;
}

describe.runIf(has('gcc'))("a problem is judged by its own workspace's settings", () => {
  const defining = (answer) =>
    `languages: { c: { compile: [gcc, -DANSWER=${answer}, -o, '{out}/program', '{files}'] } }`;
  const FILES = {
    ...{ 'course/problems/p/problem.yaml': '', 'course/testcases/p/1.in': '', 'course/testcases/p/1.out': '42' },
    ...{ 'course/tiltyard.yaml': defining(42), 'other/tiltyard.yaml': defining(7), 'bare/1.in': '', 'bare/1.out': '7' },
    'a.c': '#include <stdio.h>\nint main(void) { printf("%d", ANSWER); }',
  };

  test.each([
    ['course', 'course/problems/p'],
    ['.', 'course/problems/p'],
    ['other', 'course/problems/p'],
    ['other', 'bare'],
  ])('from %s, with %s', async (cwd, problem) => {
    const folder = folderWith(FILES);
    const { report } = await tiltyardJson(join(folder, cwd), ['run', join(folder, problem), join(folder, 'a.c')]);
    expect(report.results[0].verdict).toBe('AC');
  });

  test('in the library, where an id is looked up in the workspace given', async () => {
    const folder = folderWith(FILES);
    const harness = await opened({ workspace: join(folder, 'course') });
    expect((await harness.judge('p', join(folder, 'a.c'))).verdict).toBe('AC');
    writeFiles(folder, { 'course/tiltyard.yaml': defining(41) });
    expect((await harness.judge('p', join(folder, 'a.c'))).verdict).toBe('WA');
  });
});

test.each([
  ...[
    { jobs: 0 },
    { jobs: 4097 },
    { jobs: 1.5 },
    { jobs: '2' },
    { sandbox: 'docker' },
    { workspace: '/no/such/folder' },
  ],
  ...[{ timeMs: -5 }, { memoryMiB: Number.NaN }, { outputMiB: 0 }, { cases: 'sample' }],
  ...[{ comparison: { mode: 'fuzzy' } }, { comparison: 'tokens' }, { comparison: { mode: 'float', tolerance: -1 } }],
])('the option %o is refused', async (options) => {
  await expect(library.judge('knight-moves', 'README.md', options)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/cannot be|workspace/),
  });
});

test.each([
  [4096, 0],
  [4097, 2],
])('the command line agrees with the library on %d jobs', async (jobs, exitCode) => {
  const folder = folderWith({ ...PROBLEM, 'a.js': 'console.log(42)' });
  expect((await tiltyard(folder, ['run', 'p', 'a.js', '--jobs', `${jobs}`])).exitCode).toBe(exitCode);
  const judging = library.judge(join(folder, 'p'), join(folder, 'a.js'), { jobs });
  expect(await judging.then(({ verdict }) => verdict).catch(({ name }) => name)).toBe(exitCode ? 'InputError' : 'AC');
});

test('limits are checked wherever they come from', async () => {
  expect(() => library.loadProblem('knight-moves', { timeMs: -5 })).toThrow(library.InputError);
  const problem = library.loadProblem('knight-moves');
  const altered = { ...problem, limits: { ...problem.limits, memoryMiB: Number.NaN } };
  await expect(library.judge(altered, 'README.md')).rejects.toThrow('memoryMiB cannot be NaN');
  await expect(library.stress(problem, 'README.md', { runs: -1 })).rejects.toThrow('runs cannot be -1');
});

describe('calls made at once', () => {
  /** Writes a line to the log as it starts and as it ends. */
  const logging = (
    log,
    name,
    work,
  ) => `const note = (sign) => require('fs').appendFileSync(${JSON.stringify(log)}, sign + '${name}\\n');
    note('+'); ${work}; note('-'); console.log(42);`;
  const NAP = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)';
  const linesOf = (log) => readFileSync(log, 'utf8').trim().split('\n');
  const mostAtOnce = (lines) =>
    Math.max(
      ...lines.map((_, at) => lines.slice(0, at + 1).reduce((sum, line) => sum + (line[0] === '+' ? 1 : -1), 0)),
    );

  test('share the jobs of their harness, and plain calls share the cores', async () => {
    const folder = folderWith(PROBLEM);
    const calls = async (log, count, judge) => {
      writeFiles(folder, { 'nap.js': logging(join(folder, log), 'nap', NAP) });
      await Promise.all(
        Array.from({ length: count }, () => judge(join(folder, 'p'), join(folder, 'nap.js'), { unconfined: true })),
      );
      return mostAtOnce(linesOf(join(folder, log)));
    };
    expect(await calls('one', 3, (await opened({ jobs: 1, unconfined: true })).judge)).toBe(1);
    expect(await calls('plain', availableParallelism() + 3, library.judge)).toBeLessThanOrEqual(availableParallelism());
  });

  // With more cores, a rerun leaves some of them to others.
  test.runIf(availableParallelism() <= 2)('leave a real core to a borderline case that is run again', async () => {
    const folder = folderWith(PROBLEM);
    const log = join(folder, 'log');
    const once = `if (!require('fs').readFileSync(${JSON.stringify(log)}, 'utf8').split('+slow')[2]) { ${spin(700)} } else ${NAP}`;
    writeFiles(folder, { 'slow.js': logging(log, 'slow', once), 'nap.js': logging(log, 'nap', NAP) });
    const judge = (name, timeMs) => library.judge(join(folder, 'p'), join(folder, name), { unconfined: true, timeMs });
    let slow = null;
    const judging = judge('slow.js', 500).then((result) => (slow = result));
    for (let naps = 0; !slow && naps < 50; naps++) await judge('nap.js');
    await judging;
    expect(slow.cases[0]).toMatchObject({ verdict: 'AC', rerunAlone: true });
    const lines = linesOf(log);
    const rerun = lines.lastIndexOf('+slow');
    const naps = (sign) => lines.slice(0, rerun).filter((line) => line === `${sign}nap`).length;
    expect([lines[rerun + 1], naps('-'), lines.includes('+nap')]).toEqual(['-slow', naps('+'), true]);
  });

  test.runIf(HAS_NATIVE && availableParallelism() > 1)('go on while one that only slept is run again', async () => {
    const folder = folderWith(PROBLEM);
    const [log, flag] = [join(folder, 'log'), join(folder, 'flag')];
    // It ends only once the other has run, and the other starts only during its second run.
    const waiting = `while (!require('fs').existsSync(${JSON.stringify(flag)})) ${NAP}`;
    writeFiles(folder, {
      log: '',
      'sleeper.js': logging(log, 'sleeper', waiting),
      'quick.js': `require('fs').writeFileSync(${JSON.stringify(flag)}, ''); console.log(42)`,
    });
    const judge = (name) => library.judge(join(folder, 'p'), join(folder, name), { unconfined: true, timeMs: 3000 });
    const sleeping = judge('sleeper.js');
    await expect.poll(() => linesOf(log), { timeout: 60_000 }).toEqual(['+sleeper', '+sleeper']);
    expect((await judge('quick.js')).verdict).toBe('AC');
    expect((await sleeping).verdict).toBe('AC');
  });

  test('are cancelled one by one, even while they wait for a core', async () => {
    const folder = folderWith({ ...PROBLEM, 'endless.js': spin(25_000), 'right.js': 'console.log(42)' });
    const harness = await opened({ jobs: 1 });
    const judge = (name, signal) => harness.judge(join(folder, 'p'), join(folder, name), { signal });
    const stopper = new AbortController();
    const [running, patient] = [judge('endless.js', stopper.signal), judge('right.js')];
    await expect(judge('endless.js', AbortSignal.timeout(800))).rejects.toMatchObject({ name: 'TimeoutError' });
    stopper.abort('enough');
    await expect(running).rejects.toBe('enough');
    expect((await patient).verdict).toBe('AC');
    const orphan = judge('endless.js').catch((error) => error.message);
    await harness.close();
    expect([await orphan, await judge('right.js').catch((error) => error.message)]).toEqual(
      Array(2).fill('The harness is closed.'),
    );
  });
});

test.runIf(HAS_NATIVE)("a checker's own scripts get all of its folder, hidden files too", async () => {
  const checker = {
    'p/checker/run': '#!/bin/sh\ncd "$(dirname "$0")"; exit $(cat node_modules/.code)',
    'p/checker/node_modules/.code': '42',
  };
  const folder = folderWith({ ...PROBLEM, ...checker, 'a.js': '' });
  expect((await library.judge(join(folder, 'p'), join(folder, 'a.js'))).verdict).toBe('AC');
});

test.runIf(HAS_NATIVE)('a checker is built once for all students and calls, and again when it changes', async () => {
  const folder = folderWith({ ...PROBLEM, 'class/s1.js': '1', 'class/s2.js': '2', 'class/s3.js': '3' });
  const checker = (exitCode) => ({
    'p/checker/build': `#!/bin/sh\necho built >> ${folder}/builds`,
    'p/checker/run': `#!/bin/sh\nexit ${exitCode}`,
  });
  const harness = await opened({ unconfined: true });
  const grade = async () =>
    (await harness.grade(join(folder, 'p'), join(folder, 'class'))).results.map(({ score }) => score);
  writeFiles(folder, checker(42));
  expect(await Promise.all([grade(), grade()])).toEqual(Array(2).fill([100, 100, 100]));
  expect(readFileSync(join(folder, 'builds'), 'utf8')).toBe('built\n');
  writeFiles(folder, checker(43));
  expect(await grade()).toEqual([0, 0, 0]);
});

test('nobody is graded while a checker may have been meant, and is not used', async () => {
  const prob = { customCheckerPath: 'check.py', tests: [{ input: '', output: '1' }] };
  const folder = folderWith({
    ...{ 'cases/1.in': '', 'cases/1.out': '1', 'cases/checker.js': 'process.exit(42)' },
    ...{ 'a.prob': JSON.stringify(prob), 'class/s1.js': 'console.log(2)' },
  });
  const grade = (problem) => library.grade(join(folder, problem), join(folder, 'class'), { unconfined: true });
  await expect(grade('cases')).rejects.toThrow(/checker\.js is not used/);
  await expect(grade('a.prob')).rejects.toThrow(/names the checker check\.py/);
  writeFiles(folder, { 'cases/problem.yaml': '', 'cases/testcases/1.in': '', 'cases/testcases/1.out': '1' });
  expect((await grade('cases')).results[0].score).toBe(100);
});
