import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/cli.ts';
import { withProgram } from '../../support/harness.ts';
import { spin } from '../../support/judging.ts';
import { BACK_ENDS } from '../../support/native.ts';

test.each(BACK_ENDS)('%s: a borderline TLE counts only if a second run repeats it', async (sandbox) => {
  const folder = folderWith({ 'a.js': spin("require('fs').readFileSync(0, 'utf8')") });
  await withProgram(
    join(folder, 'a.js'),
    { sandbox, jobs: 2, timeMs: 500 },
    async ({ judge: local, program, rules }) => {
      const grader = await local.graderFor(rules);
      // The input says how long to compute, and so stands in for a machine that is busy only during the first run.
      const judge = async (...times) => {
        const load = () => ({ input: Buffer.from(`${times.shift()}`), answer: Buffer.alloc(0) });
        return (await grader.grade(program, [{ name: '1', load }], rules))[0];
      };

      expect(await judge(700, 0)).toMatchObject({ verdict: 'AC', rerunAlone: true });
      expect(await judge(700, 700)).toMatchObject({ verdict: 'TLE', rerunAlone: true });
      expect(await judge(0, 700)).toMatchObject({ verdict: 'AC' });
    },
  );
});
