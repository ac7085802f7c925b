import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatReport } from '../../harness/report/formats.ts';
import { folderWith, tiltyard } from '../support/cli.ts';
import { ECHO, expectRefusal, ONE_CASE } from '../support/judging.ts';
import { reportOf } from '../support/reports.ts';

const CASES = {
  'cases/sample/01.in': 'public-input\n',
  'cases/sample/01.out': 'public-answer\n',
  'cases/main/1-secret-name.in': 'secret-input\n',
  'cases/main/1-secret-name.out': 'secret-answer\n',
  'cases/main/2.in': 'secret-echo\n',
  'cases/main/2.out': 'secret-echo\n',
};

async function resultsFor(code) {
  const folder = folderWith({ ...CASES, 'mine.ts': code });
  await tiltyard(folder, ['run', 'cases', 'mine.ts', '--format', 'gradescope', '--out', 'out', '--unconfined']);
  return JSON.parse(readFileSync(join(folder, 'out', 'results.json'), 'utf8'));
}

test('the score is at the top, samples show their evidence, and other cases only a verdict', async () => {
  const results = await resultsFor(ECHO);
  expect(results).toMatchObject({ score: 50, output_format: 'text', stdout_visibility: 'hidden' });
  expect(results.tests).toMatchObject([
    { name: 'sample', status: 'failed', output: expect.stringContaining('public-answer') },
    { name: 'main', score: 50, max_score: 100, output: 'main/case 1: WA (wrong answer)\nmain/case 2: AC (accepted)' },
  ]);
  expect(JSON.stringify(results)).not.toContain('secret');
});

test('a hidden input cannot leave through an error or stderr', async () => {
  const results = await resultsFor(
    "const text = require('fs').readFileSync(0, 'utf8'); console.error(text); throw new Error(text);",
  );
  expect(JSON.stringify(results)).toContain('public-input');
  expect(JSON.stringify(results)).not.toContain('secret');
});

test('a compile error scores 0 and says where', async () => {
  expect(await resultsFor('\nlet = = ;')).toMatchObject({ score: 0, output: expect.stringContaining('mine.ts:2') });
});

test.each([
  reportOf({ verdict: 'JE', failure: { verdict: 'JE', message: 'secret' } }),
  { ...reportOf({}), interrupted: true },
  reportOf(),
])('what the judge did not finish has no score (%#)', (report) => {
  const text = formatReport(report, 'gradescope', {});
  expect(text).toContain('not your fault');
  expect(text).not.toMatch(/"score"|"tests"|secret/);
});

test.each([
  [['run', 'cases', 'class/a.ts', 'class/b.ts'], 'exactly one solution', 'tiltyard run'],
  [['verify', 'cases'], 'exactly one solution', 'tiltyard run'],
  [['grade', 'cases', 'class'], 'exactly one solution', 'tiltyard run'],
  [['run', 'cases', 'class/a.ts', '--sandbox', 'portable'], 'Nobody was judged', '--unconfined'],
])('%j is refused before judging', async (args, complaint, fix) => {
  const folder = folderWith({ ...ONE_CASE, 'class/a.ts': ECHO, 'class/b.ts': ECHO });
  const run = await tiltyard(folder, [...args, '--format', 'gradescope']);
  expectRefusal(run, complaint, fix);
  expect([run.stdout, existsSync(join(folder, 'reports', 'results.json'))]).toEqual(['', false]);
});
