import { join } from 'node:path';
import { readSolution } from '../compile/read-solution.ts';
import type { Source } from '../compile/source.ts';
import { type Availability, availabilityOf, examplesOf } from '../judge/examples.ts';
import type { Machine } from '../judge/machine.ts';
import { InputError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { SolutionResult } from '../model/result.ts';
import { FAILURES, VERDICT_NAMES, type Verdict } from '../model/verdict.ts';
import { isFolder, shownPath, visibleEntries } from '../system/files.ts';
import { holdTo, settlingVerdicts } from './requirements.ts';

export type Expectation = Availability & {
  /** Its path under the problem's solutions. */
  name: string;
  stopAfter: Verdict[];
  /** Writes into the result what was expected of it. */
  hold(result: SolutionResult): void;
};

const EARNABLE = (Object.keys(VERDICT_NAMES) as Verdict[]).filter((verdict) => verdict !== 'JE');

/** These take long to reach, and one settles the verdict. */
const SLOW_FAILURES: Verdict[] = ['TLE', 'MLE', 'OLE'];

function contentsOf(folder: string): string[] {
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  return names.filter((name) => !/\.(md|txt)$/i.test(name));
}

/** The solutions of a problem in tiltyard's own format, each with the verdict that its folder is named for. */
export function readSolutions(problem: Problem): { name: string; source: Source; verdict: Verdict }[] {
  const root = problem.solutionsFolder;
  if (!root) return [];
  const folders: string[] = EARNABLE.map((verdict) => VERDICT_NAMES[verdict]);
  const stray = contentsOf(root).find((name) => !folders.includes(name));
  if (stray) {
    throw new InputError(`${shownPath(join(root, stray))} names no verdict.`, `Use the folders ${folders.join(', ')}.`);
  }
  return EARNABLE.flatMap((verdict) =>
    contentsOf(join(root, VERDICT_NAMES[verdict]))
      .map((entry) => `${VERDICT_NAMES[verdict]}/${entry}`)
      .map((name) => ({ name, source: readSolution(shownPath(join(root, name)), problem), verdict })),
  );
}

function byFolderName(machine: Machine, problem: Problem, failFast: boolean): Promise<Expectation[]> {
  return Promise.all(
    readSolutions(problem).map(
      async ({ name, source, verdict }): Promise<Expectation> => ({
        ...(await availabilityOf(machine, () => source)),
        name,
        stopAfter: failFast ? FAILURES : SLOW_FAILURES,
        hold: (result) => Object.assign(result, { expected: verdict }),
      }),
    ),
  );
}

/** The problem's solutions, each with what is expected of it. */
export async function readExpectations(machine: Machine, problem: Problem, failFast = false): Promise<Expectation[]> {
  const { solutionsFolder: root, package: rules } = problem;
  if (!root || !rules) return byFolderName(machine, problem, failFast);
  return (await examplesOf(machine, problem)).map((example): Expectation => {
    const { name, requirements } = example;
    const hasNoDemands = requirements.length === 0 && example.source;
    const obstacle = `${shownPath(join(root, name))} is in a folder that promises no verdict.`;
    return {
      ...(hasNoDemands ? { name, obstacle } : example),
      // A package's requirements speak of all cases.
      stopAfter: failFast ? settlingVerdicts(requirements, rules) : [],
      hold: (result) => holdTo(requirements, result, rules),
    };
  });
}
