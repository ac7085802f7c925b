import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tiltyardJson } from '../../support/cli.ts';
import { answering, CASES, packageWith, TIMED, TRIMMINGS } from '../../support/package.ts';
import { given } from '../../support/tools.ts';

test.runIf(given(process.platform !== 'win32', 'symbolic links'))(
  'an outside link that judging does not need is named, and never followed',
  async () => {
    const folder = packageWith({
      'problem.yaml': TIMED,
      ...CASES,
      ...TRIMMINGS,
      'generators/a.py': '',
      '../outside.js': answering('2 * n'),
    });
    for (const link of ['generators/shared.js', 'submissions/accepted/linked.js', 'statement/problem.md'])
      symlinkSync(join(folder, 'outside.js'), join(folder, 'double', link));
    const run = await tiltyardJson(folder, ['run', 'double', 'outside.js']);
    expect([run.exitCode, run.stderr]).toEqual([
      0,
      expect.stringContaining('shared.js is a link that leaves the package'),
    ]);
    const { report, exitCode } = await tiltyardJson(folder, ['verify', 'double']);
    expect([exitCode, report.results.length, report.skippedSolutions]).toMatchObject([
      2,
      1,
      [{ solution: 'accepted/linked.js' }],
    ]);
  },
);
