import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { until } from '../sandbox/confinement/probe.ts';
import { READ } from '../stress/programs.ts';
import { CLI, folderWith, tiltyard, writeFiles } from '../support/cli.ts';
import { has, hasSignals } from '../support/tools.ts';

test('init and new never overwrite a file', async () => {
  const folder = folderWith({ 'tsconfig.json': 'mine', 'solutions/taken/notes.md': 'mine', file: '' });
  expect((await tiltyard(folder, ['init'])).stdout).toMatch(/made +tiltyard\.yaml\nkept +tsconfig\.json/);
  expect(readFileSync(join(folder, 'tsconfig.json'), 'utf8')).toBe('mine');
  for (const [args, message] of [
    [['new', 'taken'], /solutions.taken exists already/],
    [['new', '../out'], /cannot be an id/],
    [['init', 'file'], /Cannot write in file/],
  ]) {
    expect(await tiltyard(folder, args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  }
});

test('new --from copies a shipped problem', async () => {
  const folder = folderWith();
  expect((await tiltyard(folder, ['new', 'knights', '--from', 'knight-moves'])).exitCode).toBe(0);
  expect((await tiltyard(folder, ['generate', '--check'])).stdout).toMatch(/knights +10 generated cases.*up to date/);
});

test.runIf(hasSignals())('--watch judges again on every save, failing cases first', async () => {
  const cases = Object.fromEntries(
    [1, 2, 3].flatMap((n) => [
      [`cases/${n}.in`, `${n}`],
      [`cases/${n}.out`, `${n}`],
    ]),
  );
  const folder = folderWith({
    ...cases,
    'hw/main.ts': "import { answer } from './lib'; console.log(answer)",
    'hw/lib.ts': `export const answer = Math.min(2, ${READ})`,
  });
  const watcher = tiltyard(folder, ['run', 'cases', 'hw', '--watch', '--jobs', '1']);
  let printed = '';
  watcher.stdout.on('data', (chunk) => (printed += chunk));
  const round = async (number) => {
    await until(() => printed.split('Watching').length > number);
    return printed.split('Watching')[number - 1];
  };
  const save = (text) => {
    writeFiles(folder, { 'hw/.swap': text });
    renameSync(join(folder, 'hw/.swap'), join(folder, 'hw/lib.ts'));
  };
  expect(await round(1)).toContain('2/3 cases');
  save('export const answer = ;');
  expect(await round(2)).toContain('CE');
  save('export const answer = 0');
  expect(await round(3)).toMatch(/3 still fails: WA[\s\S]*3, line 1[\s\S]*Also failed: 1 WA, 2 WA/);
  save(`export const answer = ${READ}`);
  expect(await round(4)).toContain('3/3 cases');
  watcher.kill('SIGINT');
  expect((await watcher).exitCode).toBe(130);
});

test.runIf(process.platform !== 'win32' && has('bash', 'awk')).each([
  ['tiltyard str', 'stress'],
  ['tiltyard run kn', 'knight-moves'],
  ['tiltyard grade camelot class --ros', '--roster'],
])('bash completes "%s"', async (line, word) => {
  const script = `tiltyard() { "${process.execPath}" "${CLI}" "$@"; }; eval "$(tiltyard completion)"
    COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); $(complete -p tiltyard | grep -o '_[a-z_]*'); echo "\${COMPREPLY[@]}"`;
  expect((await execa('bash', ['-c', script], { cwd: folderWith(), env: { SHELL: '/bin/bash' } })).stdout).toBe(word);
});
