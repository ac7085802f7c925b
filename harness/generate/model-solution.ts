import { join } from 'node:path';
import { compile } from '../compile/compile.ts';
import { withIncluded } from '../compile/included.ts';
import type { Program } from '../compile/program.ts';
import { readSolution } from '../compile/read-solution.ts';
import type { Source } from '../compile/source.ts';
import { type Example, examplesOf, isAccepted } from '../judge/examples.ts';
import type { Machine } from '../judge/machine.ts';
import { problemFault } from '../judge/problem-program.ts';
import { InputError } from '../model/errors.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import type { Diagnostic } from '../model/result.ts';

/** The model solution first, then those whose processes start soonest. */
function rankOf({ isModel, source }: Example): number {
  return isModel ? 0 : /\.(c|cc|cpp|cxx)$/i.test(source?.files[0].key ?? '') ? 1 : 2;
}

async function acceptedSources(machine: Machine, problem: ProblemDefinition): Promise<Source[]> {
  const examples = await examplesOf(machine, problem, isAccepted);
  return examples.sort((left, right) => rankOf(left) - rankOf(right)).flatMap(({ source }) => source ?? []);
}

/** A package's reference: the solution at `path` or, if that is the folder of accepted ones, one that compiles here. */
export async function compileModel(machine: Machine, problem: ProblemDefinition, path: string): Promise<Program> {
  const { sandbox, signal } = machine;
  const isChosen = path !== join(problem.solutionsFolder ?? '', 'accepted');
  for (const source of isChosen ? [readSolution(path, problem)] : await acceptedSources(machine, problem)) {
    const program = await compile(sandbox, withIncluded(source, problem.package), { isCached: true, signal });
    if (!Array.isArray(program)) return program;
    if (isChosen) throw problemFault(path, 'does not compile', program[0] as Diagnostic);
  }
  throw new InputError(
    `No accepted submission of ${problem.id} can be built here, so it has no reference.`,
    'See why with "tiltyard verify", or give "tiltyard stress" a correct solution with --against.',
  );
}
