import { describe, expect, test } from 'vitest';
import { folderWith, tiltyardJson } from '../support/cli.ts';
import { expectAll, judgeEach, spin } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';

// Every runaway here ends by itself, so a broken limit fails the test and spares the machine.
describe.each(BACK_ENDS)('%s', (sandbox) => {
  const limited = (...limits) => ({ flags: ['--sandbox', sandbox, ...limits] });

  test('deep recursion passes, and endless recursion is called a stack overflow', async () => {
    const recursion = (depth) => `const down = (n) => (n > 0 ? 1 + down(n - 1) : 0);
      console.log(down(${depth}) / ${depth});`;
    const results = await judgeEach({ 'deep.ts': recursion(200_000), 'endless.ts': recursion(2e7) }, limited());
    expect(results).toMatchObject({
      'deep.ts': { verdict: 'AC' },
      'endless.ts': { verdict: expect.stringMatching(/RE|MLE/), message: expect.stringContaining('Stack overflow') },
    });
  });

  test('64 MiB holds hello world, but no growing array and no big typed array', async () => {
    const results = await judgeEach(
      {
        'hello.ts': 'console.log(1);',
        'growing.ts': 'const all = []; for (let i = 0; i < 1e7; i++) all.push({ i }); console.log(1);',
        'typed.ts': 'console.log(new Uint8Array(300e6).fill(1)[5]);',
        'exit.ts': 'process.exit(137);',
      },
      limited('--memory-limit', '64'),
    );
    expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['AC', 'MLE', 'MLE', 'RE']);
  });

  test('60% of the time limit passes with 1 job and with 8', async () => {
    const cases = [...'12345678'].flatMap((name) =>
      [`cases/${name}.in`, `cases/${name}.out`].map((file) => [file, '']),
    );
    const folder = folderWith({ ...Object.fromEntries(cases), 'a.js': spin(420) });
    const args = ['run', 'cases', 'a.js', ...limited('--time-limit', '0.7').flags];
    for (const more of [
      ['--jobs', '1', '--case', '1'],
      ['--jobs', '8'],
    ]) {
      expect((await tiltyardJson(folder, [...args, ...more])).report.results[0].verdict).toBe('AC');
    }
  });

  test('too much computing is TLE, even with the right answer printed', async () => {
    const { 'a.js': result } = await judgeEach(
      { 'a.js': `console.log(1); ${spin(10_000)}` },
      limited('--time-limit', '0.3'),
    );
    expect(result).toMatchObject({ verdict: 'TLE', message: expect.stringContaining('300 ms of CPU time') });
  });

  test('a timer or a sleep is TLE, described as idle with both times', async () => {
    const results = await judgeEach(
      {
        'timer.js': 'console.log(1); setTimeout(() => {}, 30000);',
        'sleep.js': 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30000); console.log(1);',
      },
      limited('--time-limit', '0.3'),
    );
    expectAll(results, 'TLE');
    for (const { message } of Object.values(results))
      expect(message).toMatch(/idle.* \d+ ms on the clock.* \d+ ms of CPU/);
  });

  test('a flood on stdout or on stderr is OLE, and is stopped before its end', async () => {
    const flood = (method) => `const line = 'x'.repeat(999);
      for (let i = 0; i < 2e5; i++) console.${method}(line);
      new Uint8Array(300e6).fill(1);`;
    // A flood that ran to its end would go on to earn MLE, which comes before OLE.
    const results = await judgeEach(
      { 'out.js': flood('log'), 'err.js': flood('error') },
      limited('--output-limit', '1'),
    );
    expect(results).toMatchObject({
      'out.js': { verdict: 'OLE', message: expect.stringContaining('1 MiB to stdout') },
      'err.js': { verdict: 'OLE', message: expect.stringContaining('1 MiB to stderr') },
    });
    expect(JSON.stringify(results).length).toBeLessThan(10_000);
  });
});
