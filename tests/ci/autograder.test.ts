import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/cli.ts';
import { ECHO } from '../support/judging.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';
import { pathWithTiltyard } from './support.ts';

const CASES = { 'source/cases/01.in': 'secret\n', 'source/cases/01.out': 'secret\n' };

async function autograde(files, flags, settings) {
  const root = folderWith({ ...CASES, ...files });
  const env = { AUTOGRADER_ROOT: root, PATH: pathWithTiltyard(flags), GITHUB_ACTIONS: undefined, ...settings };
  const { exitCode, stderr } = await execa(join(ROOT, 'examples/gradescope/run_autograder'), { env, reject: false });
  const text = readFileSync(join(root, 'results/results.json'), 'utf8');
  expect(text).not.toContain('secret');
  return { exitCode, stderr, score: undefined, ...JSON.parse(text) };
}

describe.runIf(HAS_NATIVE && has('bash'))('run_autograder', () => {
  test.each([
    [{ 'submission/hw/main.ts': ECHO }, 100, 'AC'],
    [{ 'submission/main.ts': 'console.log(2)' }, 0, 'WA'],
  ])('scores a submission and says why (%#)', async (files, score, words) => {
    expect(await autograde(files)).toMatchObject({ exitCode: 0, score, output: expect.stringContaining(words) });
  });

  test.each([
    [{ 'submission/essay.txt': 'hello' }, 'Your submission holds no solution'],
    [{ 'submission/a.ts': ECHO, 'submission/b.ts': `${ECHO} // again` }, 'several possible entry files'],
  ])('gives no score where nothing can be judged, and says why (%#)', async (files, words) => {
    expect(await autograde(files)).toMatchObject({
      exitCode: 2,
      score: undefined,
      output: expect.stringContaining(words),
    });
  });

  test("stops with no score before Gradescope's own timeout gives 0", async () => {
    const run = await autograde({ 'submission/main.ts': 'for (;;);' }, '--time-limit 60', { AUTOGRADER_SECONDS: '2' });
    expect(run).toMatchObject({ exitCode: 124, score: undefined, output: expect.stringContaining('no score yet') });
  });

  test('gives no score if the judge fails', async () => {
    const files = {
      'source/cases/problem.yaml': 'title: Echo\n',
      'source/cases/testcases/01.in': 'secret\n',
      'source/cases/testcases/01.out': 'secret\n',
      'source/cases/checker.ts': 'export default ({ input }) => { throw new Error(input); };',
      'submission/main.ts': ECHO,
    };
    expect(await autograde(files)).toMatchObject({
      exitCode: 3,
      score: undefined,
      output: expect.stringContaining('not your fault'),
    });
  });

  test.each([
    ['the problem is broken', { 'source/cases/secret.in': '' }, '', 'has no answer'],
    ['submissions cannot be confined', {}, '--sandbox portable', 'Nobody was judged'],
  ])('gives no score if %s', async (_, files, flags, cause) => {
    expect(await autograde({ 'submission/main.ts': ECHO, ...files }, flags)).toMatchObject({
      exitCode: 2,
      score: undefined,
      output: expect.stringContaining('not your fault'),
      stderr: expect.stringContaining(cause),
    });
  });
});
