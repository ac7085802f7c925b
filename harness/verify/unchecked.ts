// What keeps `verify` from passing a problem whose solutions it never ran.

import { join } from 'node:path';
import type { Example } from '../judge/examples.ts';
import type { Problem } from '../model/problem.ts';
import type { ProblemCheck } from '../model/report.ts';
import { plural } from '../model/text.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';
import { isFolder, namesIn, realPathOf, shownPath } from '../system/files.ts';

/** Folders that are named for solutions and are not read. Beside solutions that are, one may hold a class's work. */
function unreadFolders({ folder, solutionsFolder }: Problem, judgesAny: boolean): string[] {
  return namesIn(folder)
    .filter((name) => /^(solutions|submissions)$/i.test(name))
    .map((name) => join(folder, name))
    .filter((path) => !solutionsFolder || realPathOf(path) !== realPathOf(solutionsFolder))
    .filter((path) => (judgesAny ? isFolder(join(path, 'accepted')) : namesIn(path).length > 0));
}

function howToAddSolutions({ folder, solutionsFolder }: Problem): string {
  if (solutionsFolder) return `Put solutions in ${shownPath(join(solutionsFolder, 'accepted'))} and its like.`;
  const config = shownPath(join(folder, CONFIG_NAME));
  return isFolder(join(folder, 'data', 'secret'))
    ? `Add ${config}, which may be empty, to have it read as a Kattis package.`
    : `Add ${config}, which may be empty, with the cases in testcases/ and solutions in solutions/accepted/ beside it.`;
}

function faultsOf(problem: Problem, examples: Example[], checks: ProblemCheck[]): string[] {
  const judgesAny = examples.some(({ source }) => source);
  const unread = unreadFolders(problem, judgesAny);
  if (unread.length > 0) return unread.map((path) => `${shownPath(path)} is not read. ${howToAddSolutions(problem)}`);
  if (judgesAny) return [];
  if (examples.length > 0) return ['Every solution was skipped. Mend the reason for one, or add one that runs here.'];
  // A problem that only grades a class needs no program. It still has settings to check, which a bare folder has not.
  if (problem.solutionsFolder || checks.some(({ skipped }) => !skipped)) return [];
  return [`${shownPath(problem.folder)} has nothing to check its cases with. ${howToAddSolutions(problem)}`];
}

/** A failed check, if solutions are left unread or there was nothing to check. `checks` are the problem's others. */
export function uncheckedIn(problem: Problem, examples: Example[], checks: ProblemCheck[]): ProblemCheck | undefined {
  const faults = faultsOf(problem, examples, checks);
  const summary = plural(examples.filter(({ source }) => source).length, 'solution');
  return faults.length > 0 ? { problem: problem.id, name: 'solutions are judged', summary, faults } : undefined;
}
