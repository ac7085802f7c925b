import { onTestFinished } from 'vitest';
import { Harness } from '../../harness/core/harness.ts';
import { readProgram } from '../../harness/judge/choose.ts';
import { rulesOf } from '../../harness/judge/rules.ts';
import { looseDefinition } from '../../harness/problem/load-problem.ts';

/** Calls `work` with a judge, the solution at this path compiled, and the rules of a problem that has no checker. */
export async function withProgram(path, options, work) {
  const harness = await Harness.open(options);
  onTestFinished(() => harness.close());
  const problem = await harness.prepare(looseDefinition(), options);
  return harness.call({}, async (judge) => {
    const rules = rulesOf(problem);
    const program = await judge.compile(await readProgram(judge, path, problem), { rules });
    onTestFinished(() => program.dispose());
    return work({ judge, program, rules });
  });
}
