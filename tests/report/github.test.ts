import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { annotationCommands, appendStepSummary } from '../../harness/report/github.ts';
import { folderWith, tiltyard } from '../support/cli.ts';
import { ECHO, ONE_CASE } from '../support/judging.ts';
import { PRINTS_HOSTILE, reportOf } from '../support/reports.ts';

/** The lines that GitHub's runner would obey. */
const commandsIn = (log) => log.split(/\r\n|\r|\n/).filter((line) => /^\s*::|##\[/.test(line));

function onActions(workspace, args, { cwd = workspace, ...changes } = {}) {
  const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: workspace, GITHUB_STEP_SUMMARY: join(workspace, 'summary') };
  return tiltyard(cwd, args, { env: { ...env, ...changes }, all: true });
}

test('failures are annotated on their files, from the top of the repository, and the summary is appended', async () => {
  const workspace = folderWith({
    summary: 'Earlier',
    'deep/cases/01.in': '1\n',
    'deep/cases/01.out': '1\n',
    'deep/ok.ts': ECHO,
    'deep/a,b%.ts': '\nnull.x;',
    'deep/folder/main.ts': 'console.log(2)',
  });
  const args = ['run', 'cases', 'ok.ts', 'a,b%.ts', 'folder'];
  const { stdout, exitCode } = await onActions(workspace, args, { cwd: join(workspace, 'deep') });
  expect(commandsIn(stdout).map((line) => line.split('::')[1])).toEqual([
    'error file=deep/a%2Cb%25.ts,line=2,title=cases%3A RE (runtime error)',
    'error file=deep/folder/main.ts,title=cases%3A WA (wrong answer)',
  ]);
  expect(readFileSync(join(workspace, 'summary'), 'utf8')).toMatch(/^Earlier\n## tiltyard run\n\n1 of 3/);
  expect(exitCode).toBe(1);
});

test('neither output nor a file name can act as a command', async () => {
  const names = ['::warning::x.ts', 'a\n::warning::x.ts', '##[warning]x.ts'];
  const files = Object.fromEntries(names.map((name) => [`solutions/p/accepted/${name}`, PRINTS_HOSTILE]));
  const workspace = folderWith({
    ...files,
    ...Object.fromEntries(names.map((name) => [`solutions/p/wrong-answer/${name}`, PRINTS_HOSTILE])),
    'problems/p/problem.yaml': 'title: "::warning::x"',
    'testcases/p/::warning::x/##[warning].in': '1\n',
    'testcases/p/::warning::x/##[warning].out': '1\n',
  });
  for (const args of [['verify'], ['run', 'p', ...Object.keys(files)]]) {
    const { all } = await onActions(workspace, args);
    expect(commandsIn(all)).toEqual(Array(3).fill(expect.stringMatching(/^::error (file=[^,:]+,)?title=p%3A WA/)));
    expect(all).not.toContain('##[');
  }
});

test('with --json, stdout holds only the report', async () => {
  const workspace = folderWith({ ...ONE_CASE, 'mine.ts': PRINTS_HOSTILE });
  const { stdout, stderr } = await onActions(workspace, ['run', 'cases', 'mine.ts', '--json']);
  expect(JSON.parse(stdout).results).toHaveLength(1);
  expect([commandsIn(stdout).length, commandsIn(stderr).length]).toEqual([0, 1]);
});

test('elsewhere, nothing is annotated or appended', async () => {
  const workspace = folderWith({ ...ONE_CASE, 'mine.ts': '' });
  const { all } = await onActions(workspace, ['run', 'cases', 'mine.ts'], { GITHUB_ACTIONS: 'false' });
  expect([commandsIn(all), existsSync(join(workspace, 'summary'))]).toEqual([[], false]);
});

test('a summary that cannot be written does not fail the step', async () => {
  const workspace = folderWith({ ...ONE_CASE, 'mine.ts': ECHO, 'summary/is-a-folder': '' });
  const { stderr, exitCode } = await onActions(workspace, ['run', 'cases', 'mine.ts']);
  expect(stderr).toContain('could not report to GitHub Actions');
  expect(exitCode).toBe(0);
});

test('there are at most ten annotations, each of bounded length, and none names a file outside', () => {
  const outside = join(folderWith({ 'a.ts': '' }), 'a.ts');
  const report = reportOf(...Array(25).fill({ failure: { stderr: '%'.repeat(9000) } }));
  const commands = annotationCommands(report, folderWith(), () => outside);
  expect(commands).toHaveLength(10);
  expect(commands[0]).toMatch(/^::error title=.*%25…$/);
  expect(commands[0].split('::')[2].length).toBeLessThanOrEqual(4096);
  expect(commands[9]).toContain('16 more failures');
});

test("the summary stays within 1 MiB, counting what the step's other commands wrote", () => {
  const file = join(folderWith({ summary: 'x'.repeat(500_000) }), 'summary');
  const report = reportOf(...Array(400).fill({ failure: { stderr: 'é'.repeat(2000) } }));
  for (let time = 0; time < 3; time++) appendStepSummary(report, file);
  expect(readFileSync(file).length).toBeLessThanOrEqual(1024 * 1024);
  expect(readFileSync(file, 'utf8')).toContain('Cut short');
});
