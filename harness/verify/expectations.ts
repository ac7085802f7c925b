import { join } from 'node:path';
import { readSolution } from '../compile/read-solution.ts';
import type { Source } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { VERDICT_NAMES, type Verdict } from '../model/verdict.ts';
import { isFolder, shownPath, visibleEntries } from '../system/files.ts';

export interface Expectation {
  source: Source;
  verdict: Verdict;
}

const EARNABLE = (Object.keys(VERDICT_NAMES) as Verdict[]).filter((verdict) => verdict !== 'JE');

function contentsOf(folder: string): string[] {
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  return names.filter((name) => !/\.(md|txt)$/i.test(name));
}

/** The problem's solutions, each with the verdict that its folder is named for. */
export function readExpectations(problem: Problem): Expectation[] {
  const root = problem.solutionsFolder;
  if (!root) return [];
  const folders: string[] = EARNABLE.map((verdict) => VERDICT_NAMES[verdict]);
  const stray = contentsOf(root).find((name) => !folders.includes(name));
  if (stray) {
    throw new InputError(`${shownPath(join(root, stray))} names no verdict.`, `Use the folders ${folders.join(', ')}.`);
  }
  return EARNABLE.flatMap((verdict) => {
    const folder = join(root, VERDICT_NAMES[verdict]);
    return contentsOf(folder).map((name) => ({
      source: readSolution(shownPath(join(folder, name)), problem),
      verdict,
    }));
  });
}
