// A part for the student's own tests stands beside the others: it takes no file from them, and they take none from it.
import { isTeachersPlace } from '../../course/ownership.ts';
import { mayBeTest } from '../../problem/test-files.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { claimsOn } from './claims.ts';
import { type Split, type SplitOptions, splitSubmission } from './split.ts';

/** It has all of the files, since those show where the tests lie, but for the tests that its pattern does not fit. */
function shareFor(submission: StudentSubmission, pattern: string): StudentSubmission {
  const { project } = submission;
  if (!project) return submission;
  const tests = project.files.map(({ key }) => key).filter(mayBeTest);
  const [own = []] = claimsOn(tests, [pattern]);
  const files = project.files.filter(({ key }) => own.includes(key) || !tests.includes(key));
  return { ...submission, project: { ...project, files } };
}

/** `marksTests` says of each problem whether it is such a part. */
export async function splitAmongParts(
  submission: StudentSubmission,
  splitting: SplitOptions,
  marksTests: boolean[],
): Promise<Split> {
  const { patterns, modules, entries } = splitting;
  const ofSolutions = <T>(all: T[]): T[] => all.filter((_, at) => !marksTests[at]);
  const { shares, unclaimed } = await splitSubmission(submission, {
    ...splitting,
    patterns: ofSolutions(patterns),
    modules: ofSolutions(modules),
    entries: { general: entries.general, byProblem: ofSolutions(entries.byProblem) },
  });
  const waiting = [...shares];
  const all = patterns.map((pattern, at) =>
    marksTests[at] ? shareFor(submission, pattern) : (waiting.shift() as StudentSubmission),
  );
  const isTaken = (path: string): boolean =>
    (isTeachersPlace(path) || shares.length === 0) &&
    all.some(({ project }, at) => marksTests[at] && project?.files.some(({ key }) => key === path));
  return { shares: all, unclaimed: unclaimed.filter((path) => !isTaken(path)) };
}
