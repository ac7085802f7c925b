import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { c, classOf, gradeAll, js } from '../support/class.ts';
import { CLI, tiltyard } from '../support/cli.ts';
import { BACK_ENDS, HAS_NATIVE } from '../support/native.ts';
import { given, has } from '../support/tools.ts';

const ONE_CASE = { 'sum/1.in': '1 2', 'sum/1.out': '3' };
const busyFor = (seconds) =>
  c('(work(), a + b)', `#include <time.h>\nvoid work(void) { while (clock() < ${seconds} * CLOCKS_PER_SEC); }`);

function descendantsOf(pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
    return children.flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

function isNamed(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/comm`, 'utf8').trim() === name;
  } catch {
    return false;
  }
}

describe.runIf(HAS_NATIVE && has('gcc', 'taskset', 'timeout'))("the machine's faults are not the student's", () => {
  test.each(BACK_ENDS)('%s: waiting for a core is not sitting idle', async (sandbox) => {
    const folder = classOf({ right: { 'a.c': busyFor(0.7) } }, ONE_CASE);
    const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
    // Each in a session of its own, since the kernel may share a core among sessions first.
    const loop = () =>
      execa('taskset', ['-c', core, 'timeout', '60', 'sh', '-c', 'while :; do :; done'], {
        reject: false,
        detached: true,
      });
    const loops = Array.from({ length: 5 }, loop);
    onTestFinished(() => Promise.all(loops.map((each) => each.kill() && each)));
    const args = [CLI, 'run', 'sum', 'class/right', '--time-limit', '1', '--sandbox', sandbox, '--json'];
    const { stdout } = await execa('taskset', ['-c', core, process.execPath, ...args], { cwd: folder, reject: false });
    const [outcome] = JSON.parse(stdout).results[0].cases;
    expect([outcome.verdict, outcome.wallMs > 3000]).toEqual(['AC', true]);
  });

  test.each([
    ['program', busyFor(1)],
    [
      'cc1',
      `${Array.from({ length: 4000 }, (_, n) => `int f${n}(int x) { return x * ${n} % 7; }`).join('\n')}\n${c()}`,
    ],
  ])('SIGKILL to %s is no score, and is not cached', async (name, code) => {
    const folder = classOf({ right: { 'a.c': code }, other: { 'a.js': js() } }, ONE_CASE);
    const args = ['grade', 'sum', 'class', '--time-limit', '20', '--json'];
    // The toolchain's self-test must not be what is killed.
    await tiltyard(classOf({ any: { 'a.c': c() } }, ONE_CASE), ['run', 'sum', 'class/any']);
    const grading = tiltyard(folder, args);
    const killer = setInterval(() => {
      for (const pid of descendantsOf(grading.pid).filter((each) => isNamed(each, name))) process.kill(pid, 'SIGKILL');
    }, 20);
    const { stdout, exitCode } = await grading.finally(() => clearInterval(killer));
    expect([exitCode, JSON.parse(stdout).results[1]]).toMatchObject([3, { status: 'judge-error', score: null }]);
    expect(JSON.parse((await tiltyard(folder, args)).stdout).results[1].score).toBe(100);
  });

  test('a program that kills itself has earned its RE', async () => {
    const results = await gradeAll({
      c: { 'a.c': c('raise(SIGKILL)', '#include <signal.h>') },
      js: { 'a.js': "process.kill(process.pid, 'SIGKILL')" },
    });
    expect(Object.values(results).map(({ verdict, score }) => [verdict, score])).toEqual(Array(2).fill(['RE', 0]));
  });

  test('a disk that fills while compiling is no CE, and is not cached', async (context) => {
    if (!given(!(await execa('unshare', ['-rm', 'true'], { reject: false })).failed, 'a mount namespace'))
      context.skip();
    const folder = classOf(
      { right: { 'a.c': c('a + b + big[a]', 'char big[4 << 20] = {1};') }, other: { 'a.js': js() } },
      { ...ONE_CASE, 'small/.keep': '' },
    );
    const args = ['grade', 'sum', 'class', '--jobs', '1', '--json'];
    const script = 'mount -t tmpfs -o size=2m none small && TMPDIR=$PWD/small exec "$@"';
    const { stdout } = await execa('unshare', ['-rm', 'sh', '-c', script, '-', process.execPath, CLI, ...args], {
      cwd: folder,
      reject: false,
    });
    expect(JSON.parse(stdout).results[1]).toMatchObject({
      status: 'judge-error',
      diagnostics: [{ message: expect.stringContaining('disk') }],
    });
    expect(JSON.parse((await tiltyard(folder, args)).stdout).results[1].score).toBe(100);
  });
});
