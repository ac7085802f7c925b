import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyardJson } from '../../support/cli.ts';
import { ONE_CASE } from '../../support/judging.ts';
import { HAS_NATIVE } from '../../support/native.ts';
import { has } from '../../support/tools.ts';
import { processesMentioning, until } from '../confinement/probe.ts';
import { built, oneAfterAnother } from './probe.ts';

const COPY = 'static char b[70000]; for (int c; (c = read(0, b, sizeof b)) > 0; ) write(1, b, c), write(2, b, c)';

describe.runIf(HAS_NATIVE && has('cc'))('a launcher that stays up', () => {
  test('gives each run a new process and a new folder, which goes when it ends', async () => {
    const [run, probe] = await Promise.all([
      oneAfterAnother(),
      built('printf("%d %d %s %d", getppid(), getpid(), getcwd(0, 0), open("left", O_CREAT | O_EXCL, 0600) > 0)'),
    ]);
    const [first, second] = [(await run(probe)).said.split(' '), (await run(probe)).said.split(' ')];
    expect(first.map((each, at) => each === second[at])).toEqual([true, false, false, true]);
    expect([first[3], existsSync(first[2]), existsSync(second[2])]).toEqual(['1', false, false]);
  });

  test('lets nothing that one run does reach the next', async () => {
    const [run, vandal, witness] = await Promise.all([
      oneAfterAnother(),
      built(`umask(0777); mkdir("deep", 0700); chdir("/"); socket(AF_INET, SOCK_STREAM, 0); signal(SIGPIPE, SIG_IGN);
        fcntl(0, F_SETFL, O_NONBLOCK); fcntl(1, F_SETFL, O_NONBLOCK); setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 20, 1 << 20});
        memset(malloc(90 << 20), 1, 90 << 20); puts("noise"); fputs("noise", stderr); fflush(0); abort()`),
      built(`struct rlimit stack; getrlimit(RLIMIT_STACK, &stack); int files = 0;
        for (int fd = 0; fd < 512; fd++) files += fcntl(fd, F_GETFD) >= 0;
        printf("%o %lu %d %x %x %p %p %d", umask(0), stack.rlim_cur, files, fcntl(0, F_GETFL), fcntl(1, F_GETFL),
          environ[0], signal(SIGPIPE, SIG_DFL), getchar())`),
    ]);
    const seen = async () => {
      const { said, stderr, refused, signal, memoryKiB } = await run(witness);
      return { said, stderr, refused, signal, isSmall: memoryKiB < 45 * 1024 };
    };
    const before = await seen();
    expect(before).toMatchObject({ said: expect.stringMatching(/^\d+ \d+ 3 .* -1$/), isSmall: true });
    const wild = await run(vandal, { input: 'unread', env: { SECRET: '1' }, limits: { stackKiB: 4096 } });
    expect(wild).toMatchObject({ said: 'noise\n', signal: 'SIGABRT', refused: ['open a socket'] });
    expect(wild.memoryKiB).toBeGreaterThan(90 * 1024);
    expect(await seen()).toEqual(before);
  });

  test("grants a file to one run only, and no run another's streams", async () => {
    const file = join(folderWith({ answer: '42' }), 'answer');
    const [run, reader] = await Promise.all([
      oneAfterAnother(),
      built('printf("%d %d", getppid(), open(args[1], O_RDONLY) > 0)'),
    ]);
    const [launcher, isRead] = (await run(reader, { args: [file], readable: [file] })).said.split(' ');
    expect(isRead).toBe('1');
    for (const path of [file, `/proc/${launcher}/fd/0`, `/proc/${launcher}/fd/1`, `/proc/${launcher}/mem`])
      expect((await run(reader, { args: [path] })).said).toBe(`${launcher} 0`);
  });

  test("keeps what an unconfined program leaves running out of the next one's output", async () => {
    const flag = join(folderWith(), 'written');
    const [run, leaver, waiter] = await Promise.all([
      oneAfterAnother({ unconfined: true }),
      built(`int ready[2]; pipe(ready); if (fork()) return read(ready[0], &n, 1) != 1; setsid(); write(ready[1], "", 1);
        usleep(200000); write(1, "late", 4); creat(args[1], 0600)`),
      built(
        'for (int i = 0; i < 2000 && access(args[1], F_OK); i++) usleep(10000); printf("%d", access(args[1], F_OK))',
      ),
    ]);
    await run(leaver, { args: [flag] });
    expect((await run(waiter, { args: [flag] })).said).toBe('0');
  });

  test('goes on after each limit, and after a program that cannot start', async () => {
    const [run, parent, greedy] = await Promise.all([
      oneAfterAnother(),
      built('printf("%d", getppid())'),
      built(`for (long i = 0; i < 2e10; i++) switch (*args[1]) {
        case 'm': if (i < 200) memset(malloc(1 << 20), 1, 1 << 20); break;
        case 'o': if (i < 1e6) puts("output"); break;
        case 'w': sleep(30); return 0; }`),
    ]);
    const { said } = await run(parent);
    const limits = {
      cpu: { cpuMs: 100 },
      memory: { memoryKiB: 60_000 },
      output: { outputBytes: 999 },
      wall: { wallMs: 100 },
    };
    for (const [name, limit] of Object.entries(limits))
      expect(await run(greedy, { args: [name], limits: limit })).toMatchObject({ stoppedFor: name, said: '' });
    await expect(run('/no/such/program')).rejects.toThrow('The launcher failed: exec');
    expect((await run(parent)).said).toBe(said);
  });

  test('lets a stream be opened again just as a launcher of its own does', async () => {
    const run = await oneAfterAnother();
    const probe = await built(`char *names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
      for (int i = 0; i < 9; i++) putchar(open(names[i / 3], i % 3) < 0 ? '-' : "rwb"[i % 3])`);
    // An input of this size gets one.
    for (const input of ['', ' '.repeat(2 ** 21)]) expect((await run(probe, { input })).said).toBe('r---w--w-');
  });

  test('passes input and output of any size whole', async () => {
    const [run, copy] = await Promise.all([oneAfterAnother(), built(COPY)]);
    for (const size of [0, 1, 16_384, 16_385, 32_600, 32_768, 65_537, 2 ** 20, 2 ** 20 + 1]) {
      const input = Buffer.from(Array.from({ length: size }, (_, at) => (at * 7 + (at >> 8)) % 128));
      const { stdout, stderr, stderrBytes } = await run(copy, { input });
      expect([stdout.equals(input), stderrBytes]).toEqual([true, size]);
      expect(stderr).toBe(input.subarray(Math.max(0, size - 16_384)).toString());
    }
  });

  test('is replaced if it dies while idle, and ends its program when cancelled', async () => {
    const [run, parent, sleeper] = await Promise.all([
      oneAfterAnother(),
      built('printf("%d", getppid())'),
      built('sleep(60)'),
    ]);
    const { said } = await run(parent);
    process.kill(Number(said), 'SIGKILL');
    await until(() => !existsSync(`/proc/${said}`));
    const cancel = new AbortController();
    const sleeping = run(sleeper, { signal: cancel.signal });
    await until(() => processesMentioning(sleeper).length > 0);
    cancel.abort(new Error('cancelled'));
    await expect(sleeping).rejects.toThrow('cancelled');
    expect(processesMentioning(sleeper)).toEqual([]);
    expect((await run(parent)).said).not.toBe(said);
  });

  test('is replaced if it dies during a case, which is then run again', async () => {
    const temporary = folderWith();
    const slow = "require('fs').writeFileSync('started', ''); setTimeout(() => console.log(1), 3000);";
    const args = ['run', 'cases', 'a.js', '--time-limit', '20'];
    const judging = tiltyardJson(folderWith({ ...ONE_CASE, 'a.js': slow }), args, { env: { TMPDIR: temporary } });
    await until(() => readdirSync(temporary, { recursive: true }).some((name) => name.endsWith('started')));
    const isLauncher = (pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('launcher-');
    process.kill(Number(processesMentioning(temporary).find(isLauncher)), 'SIGKILL');
    expect((await judging).report.results[0].verdict).toBe('AC');
    expect(readdirSync(temporary)).toEqual([]);
  });
});
