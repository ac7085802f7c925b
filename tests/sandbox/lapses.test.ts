import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { run as runCommand } from '../../harness/core/commands/run.ts';
import { Harness } from '../../harness/core/harness.ts';
import { CLI, folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { given, has } from '../support/tools.ts';
import { IS_LINUX, processesMentioning, until } from './confinement/probe.ts';

const ECHO = "console.log(require('fs').readFileSync(0, 'utf8'));";
const echoProblem = (files = {}) =>
  folderWith({ 'cases/1.in': '1\n', 'cases/1.out': '1\n', 'mine.ts': ECHO, ...files });
const RUN = ['run', 'cases', 'mine.ts'];
const hasMountNamespace = given(
  IS_LINUX && !(await execa('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'x', '/mnt'], { reject: false })).failed,
  'a mount namespace from unshare',
);

/** Runs its arguments as a container does whose filter does not know Landlock. */
const WITHOUT_LANDLOCK = `#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int n, char **args) {
  struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, code});
  return execv(args[1], args + 1);
}`;

describe.runIf(IS_LINUX)('protection never lapses in silence', () => {
  test.runIf(HAS_NATIVE)('a confined run says nothing, and records what was in force', async () => {
    const { report, stderr } = await tiltyardJson(echoProblem(), RUN);
    expect(stderr).toBe('');
    expect(report.results[0].sandbox).toEqual({
      name: 'native',
      confined: true,
      protections: ['limits', 'files', 'network', 'processes', 'quotas'],
    });
    expect((await tiltyard('.', ['doctor'])).stdout).toMatch(/✓ Confinement/);
  });

  test('with no C compiler', async () => {
    const options = { env: { PATH: folderWith(), XDG_CACHE_HOME: folderWith() } };
    const { report, stderr, exitCode } = await tiltyardJson(echoProblem(), RUN, options);
    expect([exitCode, report.results[0].sandbox.confined]).toEqual([0, false]);
    expect(stderr).toMatch(
      /^Note: solutions are not confined, and time and memory are sampled: .*install gcc or clang\.$/,
    );
    expect((await tiltyard('.', ['doctor'], options)).stdout).toMatch(/✗ Confinement: .*install gcc or clang/);
  });

  test.runIf(has('cc'))('with no Landlock', async () => {
    const cwd = echoProblem({ 'container.c': WITHOUT_LANDLOCK });
    await execa('cc', ['-o', 'container', 'container.c'], { cwd });
    const { stdout, stderr } = await execa('./container', [process.execPath, CLI, ...RUN, '--json'], { cwd });
    expect(JSON.parse(stdout).results[0].sandbox).toEqual({ name: 'native', confined: false, protections: ['limits'] });
    expect(stderr).toMatch(/^Note: solutions are not confined: .*no Landlock.*5\.13.*$/);
  });
});

describe('a failure of the judge', () => {
  /** The real sandbox, except that the solution's first launches name a program that is not there. */
  async function judgeWithFailures(failures) {
    const folder = echoProblem();
    const harness = await Harness.open({});
    const real = { ...harness.sandbox };
    let launches = 0;
    const isSpared = ({ command }) => command.executable !== process.execPath || ++launches > failures;
    const gone = join(folder, 'gone');
    harness.sandbox.launch = (asked) => real.launch(isSpared(asked) ? asked : { ...asked, scratch: gone });
    harness.sandbox.run &&= (job) =>
      real.run(isSpared(job) ? job : { ...job, command: { ...job.command, executable: gone } });
    const { report } = await runCommand(harness, join(folder, 'cases'), [join(folder, 'mine.ts')], {});
    return [report.results[0].verdict, launches];
  }

  test('is retried once', async () => expect(await judgeWithFailures(1)).toEqual(['AC', 2]));
  test('is then JE', async () => expect(await judgeWithFailures(5)).toEqual(['JE', 2]));

  test.runIf(hasMountNamespace)('a full temporary disk is JE with exit 3, not a wrong answer', async () => {
    const cwd = echoProblem({
      'mine.ts': `require('fs').writeFileSync('notes', 'x'.repeat(2e6)); console.log(1)`,
      'small/.keep': '',
    });
    const script = 'mount -t tmpfs -o size=1m x small && TMPDIR=$PWD/small exec "$@"';
    const run = await execa('unshare', ['-rm', 'sh', '-c', script, 'sh', process.execPath, CLI, ...RUN], {
      cwd,
      reject: false,
    });
    expect(run.exitCode).toBe(3);
    expect(run.stdout).toMatch(/JE[\s\S]*no space left[\s\S]*Free some space/);
  });

  test.runIf(hasMountNamespace)('a full report disk leaves earlier reports whole', async () => {
    const cwd = echoProblem({ 'small/.keep': '' });
    const script = `mount -t tmpfs -o size=64k x small && "$@" >/dev/null; head -c 100000 /dev/zero >small/filler 2>/dev/null
      "$@" >/dev/null; echo $?; rm small/filler; ls -A small | wc -l; cat small/*`;
    const { stdout, stderr } = await execa(
      'unshare',
      ['-rm', 'sh', '-c', script, 'sh', process.execPath, CLI, ...RUN, '--out', 'small'],
      { cwd },
    );
    const [exitCode, fileCount, ...report] = stdout.split('\n');
    expect([exitCode, fileCount, JSON.parse(report.join('')).results[0].verdict]).toEqual(['3', '1', 'AC']);
    expect(stderr).toMatch(/Cannot write small\/run-.*no space left/);
  });

  test('an unwritable report folder is refused before judging', async () => {
    const cwd = echoProblem();
    writeFileSync(join(cwd, 'taken'), '');
    const { exitCode, stderr, stdout } = await tiltyard(cwd, [...RUN, '--out', 'taken/reports']);
    expect([exitCode, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/Cannot write reports to taken.reports[\s\S]*--out/);
  });
});

test.runIf(IS_LINUX)('Ctrl-C cleans up and keeps the results so far', async () => {
  const hang =
    "if (require('fs').readFileSync(0, 'utf8') === '1\\n') console.log(1); else { require('fs').writeFileSync('hanging', ''); for (;;); }";
  const cwd = echoProblem({ 'cases/2.in': '2\n', 'cases/2.out': '2\n', 'slow.ts': hang });
  const temporary = join(cwd, 'temporary');
  mkdirSync(temporary);
  const harness = tiltyard(cwd, [...RUN, 'slow.ts', '--time-limit', '200', '--jobs', '1'], {
    env: { TMPDIR: temporary },
  });
  const printed = [];
  harness.stdout.on('data', (chunk) => printed.push(chunk));
  const isHanging = () => readdirSync(temporary, { recursive: true }).some((name) => name.endsWith('hanging'));
  await until(() => printed.join('').includes('mine.ts') && isHanging());
  harness.kill('SIGINT');
  expect((await harness).exitCode).toBe(130);
  expect([readdirSync(temporary), processesMentioning(temporary)]).toEqual([[], []]);
  const report = JSON.parse(readFileSync(join(cwd, 'reports', readdirSync(join(cwd, 'reports'))[0]), 'utf8'));
  expect(report.interrupted).toBe(true);
  expect(report.results.map(({ verdict, cases }) => [verdict, cases.length])).toEqual([
    ['AC', 2],
    ['JE', 1],
  ]);
});
