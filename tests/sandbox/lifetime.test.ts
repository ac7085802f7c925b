import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { ECHO, ONE_CASE, spin } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';

const PATIENCE = { timeout: 20_000, interval: 50 };

/** The CPU time, in clock ticks, of each live process whose command line mentions this folder. */
function ticksOfProcessesIn(folder) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || !readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(folder)) return [];
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
      return [Number(fields[11]) + Number(fields[12])];
    } catch {
      // It ended while the list was being read.
      return [];
    }
  });
}

describe.runIf(process.platform === 'linux').each(BACK_ENDS)('%s', (sandbox) => {
  test.each(['SIGINT', 'SIGKILL'])('%s to the harness leaves no child running', async (signal) => {
    const [folder, temporary] = [folderWith({ ...ONE_CASE, 'a.js': spin(45_000) }), folderWith()];
    const args = ['run', 'cases', 'a.js', '--time-limit', '60', '--sandbox', sandbox, '--json'];
    const harness = tiltyard(folder, args, { env: { TMPDIR: temporary } });
    await expect.poll(() => Math.max(...ticksOfProcessesIn(temporary)), PATIENCE).toBeGreaterThan(30);
    harness.kill(signal);
    await expect.poll(() => ticksOfProcessesIn(temporary), PATIENCE).toEqual([]);
    const { exitCode, stdout } = await harness;
    if (signal === 'SIGKILL') return;
    expect(exitCode).toBe(130);
    expect(JSON.parse(stdout)).toMatchObject({ interrupted: true, results: [] });
    expect(readdirSync(temporary)).toEqual([]);
  });
});

describe.runIf(process.platform === 'linux')('with no C compiler', () => {
  const bareMachine = () => ({ env: { PATH: folderWith(), XDG_CACHE_HOME: folderWith() } });

  test('--sandbox native stops early with the cause and the fix, and marks nobody', async () => {
    const folder = folderWith({ ...ONE_CASE, 'a.ts': ECHO, 'b.ts': ECHO });
    const run = await tiltyard(folder, ['run', 'cases', 'a.ts', 'b.ts', '--sandbox', 'native'], bareMachine());
    expect(run).toMatchObject({ exitCode: 3, stdout: '' });
    expect(run.stderr).toMatch(/^.*no C compiler.*install gcc.*--sandbox portable.*$/);
  });

  test('the default is the portable back end, with a note', async () => {
    const run = await tiltyardJson(folderWith({ ...ONE_CASE, 'a.ts': ECHO }), ['run', 'cases', 'a.ts'], bareMachine());
    expect(run.report.results).toMatchObject([{ verdict: 'AC', sandbox: { name: 'portable' } }]);
    expect(run.stderr).toMatch(/^Note: .*no C compiler/);
  });
});
