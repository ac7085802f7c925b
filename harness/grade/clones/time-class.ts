// Once a class is judged, gives each clone's problems the times at which their graded files last changed.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, type SourceFile, textOf } from '../../compile/source.ts';
import { isSource } from '../../course/ownership.ts';
import type { Prepared } from '../../judge/rules.ts';
import type { StudentResult } from '../../model/grade.ts';
import type { ClassList } from '../class-list.ts';
import type { GradedProblem } from '../grade-problem.ts';
import { latestOf } from '../intake/git-history.ts';
import { GIT_SOURCE, NO_GIT_TIME } from '../intake/git-time.ts';
import type { HandInTiming } from '../intake/hand-in-time.ts';
import type { HandInTime, StudentSubmission } from '../intake/submission.ts';
import { requireKnownTimes } from '../policy/known-times.ts';
import type { Policy } from '../policy/policy.ts';
import { lastMomentFor } from './deadline.ts';
import { lastChangeOf, withPlainLines } from './last-change.ts';

/**
 * The program's code or, where that is still to be chosen, all that could be it. A program is given every file that it
 * might read, so of those only the ones count that it or a course's tests name.
 */
function judgedFiles({ problem, sources, listings, results }: GradedProblem, index: number): SourceFile[] {
  const { student, setAside = [] } = results[index] as StudentResult;
  const source = sources.get(student.id);
  if (!source) return listings.get(student.id) ?? [];
  const { suite } = problem as Prepared;
  // A course's submission may have no code, and then any file stands first in its source, even a README.
  const code = codeOf(source).filter(
    ({ key, path }) => (!suite || isSource(key)) && !setAside.some((each) => each.path === path),
  );
  const texts = [...code, ...(suite?.files ?? [])].map(textOf);
  const isNamed = ({ key }: SourceFile): boolean =>
    suite?.submitted?.includes(key) || texts.some((text) => text.includes(posix.basename(key)));
  // All that is placed in a course is the student's, whatever its role.
  const data = source.files.filter(({ role }) => (suite ? role !== 'spare' : role === 'data'));
  return [...new Set([...code, ...data.filter(isNamed)])];
}

/** A program may read a file that it does not name. That shows where the same code earned less at the deadline. */
function unnamedChange(now: GradedProblem, atDeadline: GradedProblem, index: number): HandInTiming | undefined {
  const contentsIn = (graded: GradedProblem): Map<string, string> =>
    new Map(judgedFiles(graded, index).map((file) => [file.path, withPlainLines(file.raw)]));
  const scoreIn = ({ results }: GradedProblem): number => results[index]?.score ?? 0;
  if (scoreIn(now) <= scoreIn(atDeadline) || !isDeepStrictEqual(contentsIn(now), contentsIn(atDeadline)))
    return undefined;
  const why = 'the same code earned less at the deadline, so it may read a file that has changed since.';
  return { hasUnreadTime: true, notes: [`${NO_GIT_TIME}: ${why}`] };
}

/** Why a time is not known is added to that result's notes. */
export async function timeClass(
  { submissions, adjustments }: ClassList,
  judged: { now: GradedProblem[]; atDeadline: GradedProblem[] },
  policy: Policy,
): Promise<StudentSubmission[]> {
  const timed = async (submission: StudentSubmission, index: number): Promise<StudentSubmission> => {
    const { student, clones, submitted } = submission;
    if (!clones || submitted?.source !== GIT_SOURCE) return submission;
    const submittedFor = new Map<string, HandInTime | undefined>();
    for (const [at, graded] of judged.now.entries()) {
      const now = judgedFiles(graded, index);
      if (now.length === 0) continue;
      const atDeadline = judged.atDeadline[at] as GradedProblem;
      const earlier = judgedFiles(atDeadline, index).map(({ path }) => path);
      const lastMoment = lastMomentFor(graded.problem.id, adjustments.get(student.id) ?? [], policy);
      const timing =
        unnamedChange(graded, atDeadline, index) ?? (await lastChangeOf(clones, { now, earlier }, lastMoment));
      submittedFor.set(graded.problem.id, timing.submitted);
      requireKnownTimes(
        { submissions: [{ ...submission, submitted: timing.submitted ?? submitted }], adjustments },
        [graded.problem.id],
        policy,
      );
      const result = graded.results[index] as StudentResult;
      result.notes = [...result.notes, ...timing.notes];
    }
    if (submittedFor.size === 0) return submission;
    const times = [...submittedFor.values()];
    const latest = latestOf(times.filter((time) => time !== undefined));
    return { ...submission, submitted: latest, submittedFor, hasUnreadTime: times.includes(undefined) };
  };
  const all: StudentSubmission[] = [];
  for (const [index, submission] of submissions.entries()) all.push(await timed(submission, index));
  return all;
}
