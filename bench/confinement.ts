import { join } from 'node:path';
import { DEFAULT_LIMITS } from '../harness/model/limits.ts';
import { execute } from '../harness/sandbox/execute.ts';
import { nodeJob } from '../harness/sandbox/node-job.ts';
import { openSandbox } from '../harness/sandbox/open-sandbox.ts';
import type { Sandbox } from '../harness/sandbox/sandbox.ts';
import { type Figure, folderWith, KNIGHT_SOLUTION, precompiled, sideBySide } from './support.ts';

export async function confinement(): Promise<Figure[]> {
  const script = join(folderWith({ 'solution.cjs': precompiled(KNIGHT_SOLUTION) }), 'solution.cjs');
  const oneCase = (sandbox: Sandbox) => async (): Promise<number> => {
    const started = performance.now();
    const run = await execute(sandbox, { ...nodeJob(sandbox, script, DEFAULT_LIMITS), input: 'a1 b2\n' });
    if (run.exitCode !== 0) throw new Error(run.stderr);
    return performance.now() - started;
  };
  const sandbox = await openSandbox();
  if (!sandbox.confined) throw new Error(`Nothing to measure: ${sandbox.shortfall}`);
  const { confined, open } = await sideBySide(300, {
    confined: oneCase(sandbox),
    open: oneCase(await openSandbox({ unconfined: true })),
  });
  const measured = `${(confined - open).toFixed(1)} ms (${confined.toFixed(1)} against ${open.toFixed(1)}, ${(confined / open).toFixed(2)} ×)`;
  return [{ what: 'Confinement, added to one case', measured, target: 'at most 5 ms', isMet: confined - open <= 5 }];
}
