import { join } from 'node:path';
import { readSolution } from '../compile/read-solution.ts';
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

async function byFolderName(
  machine: Machine,
  problem: Problem,
  root: string,
  failFast: boolean,
): Promise<Expectation[]> {
  const folders: string[] = EARNABLE.map((verdict) => VERDICT_NAMES[verdict]);
  const stray = contentsOf(root).find((name) => !folders.includes(name));
  if (stray) {
    throw new InputError(`${shownPath(join(root, stray))} names no verdict.`, `Use the folders ${folders.join(', ')}.`);
  }
  const expectations: Expectation[] = [];
  for (const expected of EARNABLE) {
    for (const entry of contentsOf(join(root, VERDICT_NAMES[expected]))) {
      const name = `${VERDICT_NAMES[expected]}/${entry}`;
      const source = readSolution(shownPath(join(root, name)), problem);
      expectations.push({
        ...(await availabilityOf(machine, () => source)),
        name,
        stopAfter: failFast ? FAILURES : SLOW_FAILURES,
        hold: (result) => Object.assign(result, { expected }),
      });
    }
  }
  return expectations;
}

/** The problem's solutions, each with what is expected of it. */
export async function readExpectations(machine: Machine, problem: Problem, failFast = false): Promise<Expectation[]> {
  const { solutionsFolder: root, package: rules } = problem;
  if (!root) return [];
  if (!rules) return byFolderName(machine, problem, root, failFast);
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
