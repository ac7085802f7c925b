import { expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../support/cli.ts';
import { answering, CASES, TIMED, TRIMMINGS, validator } from '../support/package.ts';

const WORKSPACE = {
  'problems/p/problem.yaml': 'limits: { time: 20 }',
  'problems/p/reference.js': answering("require('../../lib.js') * n"),
  'lib.js': 'module.exports = 2;',
  ...{ 'testcases/p/1.in': '1\n', 'testcases/p/1.out': '2\n', 'testcases/p/2.in': '2\n', 'testcases/p/2.out': '4\n' },
  'solutions/p/accepted/a.js': answering('n + n'),
  'solutions/p/wrong-answer/b.js': answering('n * n'),
};

function verifying(files, ...args) {
  const [folder, env] = [folderWith(files), { XDG_CACHE_HOME: folderWith() }];
  const verify = async (changes = {}, ...flags) => {
    writeFiles(folder, changes);
    const { report, exitCode } = await tiltyardJson(folder, ['verify', ...args, '--cache', ...flags], { env });
    return { exitCode, ...report.runs, areChecksCached: report.checks.every(({ cached }) => cached), report };
  };
  return { verify, folder, env };
}

test('with nothing changed, nothing is run and the report says the same', async () => {
  const { verify, folder, env } = verifying(WORKSPACE);
  const [first, second] = [await verify(), await verify()];
  expect(first).toMatchObject({ exitCode: 0, fresh: 4, cached: 0, areChecksCached: false });
  expect(second).toMatchObject({ exitCode: 0, fresh: 0, cached: 4, areChecksCached: true });
  const { results, strength, checks } = first.report;
  expect(second.report).toMatchObject({ results, strength, checks });
  expect((await tiltyard(folder, ['verify', '--cache'], { env })).stdout).toMatch(
    'From the cache: 4 of 4 runs, and 4 of 4 checks.',
  );
  expect((await tiltyardJson(folder, ['verify'], { env })).report.runs).toBeUndefined();
});

test('each change is seen, and costs only what depends on it', async () => {
  const { verify } = verifying(WORKSPACE);
  await verify();
  expect(await verify({ 'testcases/p/3.in': '3\n', 'testcases/p/3.out': '6\n' })).toMatchObject({
    exitCode: 0,
    fresh: 2,
    areChecksCached: false,
  });
  expect(await verify({ 'solutions/p/accepted/a.js': answering('2') })).toMatchObject({
    exitCode: 1,
    fresh: 3,
    areChecksCached: true,
  });
  // A failure is not remembered.
  expect(await verify()).toMatchObject({ exitCode: 1, fresh: 3 });
  expect(await verify(WORKSPACE)).toMatchObject({ exitCode: 0, fresh: 0 });
  expect(await verify({}, '--time-limit', '19')).toMatchObject({ exitCode: 0, cached: 0 });
  for (const _ of [1, 2])
    expect(await verify({ 'lib.js': 'module.exports = 3;' })).toMatchObject({ exitCode: 2, areChecksCached: false });
});

test('a failure is not remembered when the command is interrupted', async () => {
  const { verify, folder, env } = verifying({
    ...WORKSPACE,
    'solutions/p/accepted/b.js': answering('2'),
    'solutions/p/accepted/c.js': 'setTimeout(() => {}, 15_000);',
  });
  const running = tiltyard(folder, ['verify', '--cache'], { env });
  for await (const line of running) if (line.includes('b.js') && !running.killed) running.kill('SIGINT');
  // Only a.js has passed.
  expect(await verify({ 'solutions/p/accepted/c.js': answering('2 * n') })).toMatchObject({ exitCode: 1, cached: 2 });
});

test('with no cache folder, everything is run', async () => {
  const env = { XDG_CACHE_HOME: '/dev/null/none' };
  const { exitCode, report } = await tiltyardJson(folderWith(WORKSPACE), ['verify', '--cache'], { env });
  expect([exitCode, report.runs]).toEqual([0, { fresh: 4, cached: 0 }]);
});

test('--fail-fast stops where it would without the cache', async () => {
  const { verify } = verifying(WORKSPACE);
  const casesRun = ({ report }) => report.results.map(({ cases }) => cases.length);
  expect(casesRun(await verify({}, '--fail-fast'))).toEqual([2, 1]);
  expect(await verify({}, '--fail-fast')).toMatchObject({ fresh: 0, cached: 3 });
  expect(casesRun(await verify())).toEqual([2, 2]);
  expect(casesRun(await verify({}, '--fail-fast'))).toEqual([2, 1]);
});

test.each([
  { 'input_validators/any.js': validator('end(false);') },
  { 'data/invalid_input/1.in': '1\n' },
  { 'data/secret/1.ans': '5\n' },
])("a package's change is seen: %#", async (change) => {
  const { verify } = verifying({ 'problem.yaml': TIMED, ...CASES, ...TRIMMINGS }, '.');
  await verify();
  expect(await verify()).toMatchObject({ exitCode: 0, fresh: 0, areChecksCached: true });
  expect((await verify(change)).exitCode).not.toBe(0);
});
