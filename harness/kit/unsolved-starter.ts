// Starter code that passes every case is the answer, whether or not it is a copy of a file that we know.

import { join } from 'node:path';
import { readProgram } from '../judge/choose.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { runSolutions } from '../judge/run.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import type { SolutionResult } from '../model/result.ts';
import { shellWord } from '../model/text.ts';
import { isInside, namesIn, realPathOf, shownPath } from '../system/files.ts';
import { isLeftover } from './leftovers.ts';

/** Nothing if it is not one program that this machine can run. */
async function resultOf(judge: LocalJudge, problem: Prepared, path: string): Promise<SolutionResult | undefined> {
  try {
    const source = await readProgram(judge, path, problem);
    return (await runSolutions(judge, problem, [source], { failFast: true })).results[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A folder that is not one program may have one for each language or problem, so each thing in it is tried. */
export async function requireUnsolved(
  judge: LocalJudge,
  problem: Prepared,
  starter: string,
  declaredPublic: string[],
): Promise<void> {
  const isDeclared = (path: string): boolean =>
    declaredPublic.some((each) => isInside(realPathOf(each), realPathOf(path)));
  const isProgram = async (path: string): Promise<boolean> => {
    if (isDeclared(path)) return true;
    const [result, shown] = [await resultOf(judge, problem, path), shownPath(path)];
    const flag = `--public ${shellWord(shown)}`;
    if (result?.verdict === 'JE') {
      const cause = (result.diagnostics?.[0] ?? result.cases.at(-1))?.message;
      throw new JudgeError(`${shown} could not be tried, so no kit was written. ${cause} To do without, add ${flag}`);
    }
    if (result?.verdict !== 'AC' || result.score < result.maxScore) return result !== undefined;
    throw new InputError(
      `${shown}, the starter code, passes every case of ${problem.id}. No kit was written.`,
      `Take the answer out of it or, if students are to start from working code, add ${flag}`,
    );
  };
  if (await isProgram(starter)) return;
  for (const name of namesIn(starter)) if (!isLeftover(name)) await isProgram(join(starter, name));
}
