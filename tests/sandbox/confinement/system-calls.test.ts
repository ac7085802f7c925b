import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../harness/model/limits.ts';
import { execute } from '../../../harness/sandbox/execute.ts';
import { processLimits } from '../../../harness/sandbox/node-job.ts';
import { openSandbox } from '../../../harness/sandbox/open-sandbox.ts';
import { folderWith } from '../../support/cli.ts';
import { HAS_NATIVE } from '../../support/native.ts';
import { has } from '../../support/tools.ts';
import { canaryProcess } from './probe.ts';

// A solution can load native code, so these make the calls that Node has no function for.
const HEADERS = 'fcntl pthread signal stdlib unistd sys/mman sys/prctl sys/ptrace sys/resource sys/syscall'.split(' ');

async function built(body, declarations = '') {
  const file = join(folderWith(), 'probe');
  const includes = HEADERS.map((name) => `#include <${name}.h>\n`).join('');
  writeFileSync(
    `${file}.c`,
    `#define _GNU_SOURCE\n${includes}${declarations}\nint main(int n, char **args) { ${body} }`,
  );
  await execa('cc', ['-pthread', '-o', file, `${file}.c`]);
  return file;
}

async function runBothWays(executable, args = []) {
  const runs = [];
  for (const unconfined of [false, true]) {
    const sandbox = await openSandbox({ sandbox: 'native', unconfined });
    const limits = processLimits(sandbox, DEFAULT_LIMITS);
    runs.push(await execute(sandbox, { command: { executable, args, readable: [executable] }, limits }));
  }
  return runs;
}

describe.runIf(HAS_NATIVE && has('cc'))('native code', () => {
  test.each([
    ['tracing', 'ptrace(PTRACE_SEIZE, canary, 0, 0)', ['trace another process']],
    ['signalling a thread', 'syscall(SYS_tgkill, canary, canary, 0)', ['signal another process']],
    ['signalling through a descriptor', 'fcntl(0, F_SETOWN, canary)', undefined],
    ["changing another's limits", 'prlimit(canary, RLIMIT_CORE, &(struct rlimit){0, 0}, 0)', undefined],
    ['forking', 'fork()', ['start a process']],
    ['replacing itself', 'n > 1 ? execl(args[0], args[0], NULL) : 0', ['start a process']],
    ['leaving its process group', 'setpgid(0, getpgid(getppid()))', undefined],
    ['surviving its parent', 'prctl(PR_SET_PDEATHSIG, 0)', undefined],
    ['a file in memory', 'memfd_create("m", 0)', undefined],
    ['a file with no name', 'open(".", O_TMPFILE | O_RDWR, 0600)', undefined],
  ])('%s', async (_, call, refused) => {
    const canary = canaryProcess(
      await built('prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); write(1, "!", 1); sleep(100);'),
      [],
    );
    await new Promise((resolve) => canary.stdout.once('data', resolve));
    const probe = await built(`int canary = n > 1 ? atoi(args[1]) : 0; return (${call}) < 0;`);
    const [confined, open] = await runBothWays(probe, [String(canary.pid)]);
    expect([confined.exitCode, confined.refused, open.exitCode]).toEqual([1, refused, 0]);
  });

  test('keeping a deleted file alive in a mapping', async () => {
    const probe = await built(`int f = open("f", O_CREAT | O_RDWR, 0600); write(f, "x", 1);
      mmap(0, 1, PROT_READ, MAP_SHARED, f, 0); close(f); unlink("f"); sleep(1); return 0;`);
    const [confined, open] = await runBothWays(probe);
    expect([confined.stoppedFor, open.exitCode]).toEqual(['scratch', 0]);
  });

  test.each([
    ['the first thread', 'stop(0);'],
    ['another thread', 'pthread_t t; pthread_create(&t, 0, stop, 0); pthread_join(t, 0);'],
  ])("musl's way to abort works in %s, and reaches no other process", async (_, body) => {
    const stop = 'void *stop(void *_) { syscall(SYS_tkill, syscall(SYS_gettid), SIGABRT); exit(0); }';
    expect((await runBothWays(await built(body, stop)))[0]).toMatchObject({ signal: 'SIGABRT' });
    const [confined] = await runBothWays(await built('return syscall(SYS_tkill, getppid(), 0) == 0;'));
    expect([confined.exitCode, confined.refused]).toEqual([0, ['signal another process']]);
  });

  test('hiding from the launcher by ending its main thread', async () => {
    const lurk =
      'void *lurk(void *_) { usleep(50000); volatile char *p = malloc(400 << 20); for (int i = 0; i < 400 << 20; i += 4096) p[i] = 1; sleep(1); exit(0); }';
    const probe = await built('pthread_t t; pthread_create(&t, 0, lurk, 0); syscall(SYS_exit, 0);', lurk);
    expect((await runBothWays(probe))[0].stoppedFor).toBe('memory');
    expect((await execa(probe)).exitCode).toBe(0);
  });
});
