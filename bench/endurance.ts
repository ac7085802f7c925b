import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { DEFAULT_LIMITS } from '../harness/model/limits.ts';
import { execute } from '../harness/sandbox/execute.ts';
import { processLimits } from '../harness/sandbox/node-job.ts';
import { openSandbox } from '../harness/sandbox/open-sandbox.ts';
import { type Figure, folderWith } from './support.ts';

const LAUNCHES = { first: 100, all: 100_000 };

export async function endurance(): Promise<Figure[]> {
  const cwd = folderWith({
    'parent.c':
      '#include <stdio.h>\n#include <unistd.h>\nint main(int n) { if (n > 1) usleep(50000); printf("%d", getppid()); }',
  });
  await execa('gcc', ['-o', 'parent', 'parent.c'], { cwd });
  const [sandbox, executable] = [await openSandbox({ sandbox: 'native' }), join(cwd, 'parent')];
  const job = {
    command: { executable, args: [], readable: [executable] },
    limits: processLimits(sandbox, DEFAULT_LIMITS),
    input: '1',
  };
  // The launcher's stack deepens once, when it first watches a slower run.
  await execute(sandbox, { ...job, command: { ...job.command, args: ['slow'] } });
  const launchers = new Set<string>();
  const after = async (launches: number): Promise<string> => {
    for (let count = 0; count < launches; count++) launchers.add((await execute(sandbox, job)).stdout.toString());
    await sleep(100);
    const [pid] = launchers;
    const kib = /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    return `${kib} KiB of its own and ${readdirSync(`/proc/${pid}/fd`).length} open files`;
  };
  const [early, started] = [await after(LAUNCHES.first), performance.now()];
  const late = await after(LAUNCHES.all);
  const each = ((performance.now() - started) / LAUNCHES.all).toFixed(2);
  return [
    {
      what: `One launcher, after ${LAUNCHES.first} launches and after ${LAUNCHES.all} more`,
      measured: `${early}, then ${late}; ${each} ms a launch`,
      target: 'no growth',
      isMet: early === late && launchers.size === 1,
    },
  ];
}
