import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { DEFAULT_LIMITS } from '../../../harness/model/limits.ts';
import { execute } from '../../../harness/sandbox/execute.ts';
import { processLimits } from '../../../harness/sandbox/node-job.ts';
import { openSandbox } from '../../../harness/sandbox/open-sandbox.ts';
import { folderWith } from '../../support/cli.ts';

const HEADERS = 'fcntl signal stdio stdlib string unistd sys/mman sys/resource sys/socket sys/stat'.split(' ');

export async function built(body) {
  const file = join(folderWith(), 'probe');
  const includes = HEADERS.map((name) => `#include <${name}.h>\n`).join('');
  writeFileSync(`${file}.c`, `#define _GNU_SOURCE\n${includes}int main(int n, char **args) { ${body}; return 0; }`);
  await execa('cc', ['-w', '-o', file, `${file}.c`]);
  return file;
}

/** Gives a way to run programs one after another, which one launcher then does. `said` is what each printed. */
export async function oneAfterAnother(options = {}) {
  const sandbox = await openSandbox({ sandbox: 'native', ...options });
  onTestFinished(() => sandbox.close());
  return async (executable, { args = [], readable = [], env, limits, ...job } = {}) => {
    const run = await execute(sandbox, {
      command: { executable, args, env, readable: [executable, ...readable] },
      limits: { ...processLimits(sandbox, { ...DEFAULT_LIMITS, timeMs: 20_000 }), ...limits },
      ...job,
    });
    return { ...run, said: run.stdout.toString() };
  };
}
