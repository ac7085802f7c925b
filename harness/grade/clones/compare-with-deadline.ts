// With git's times alone: what each clone would have earned as it was at the deadline.
import type { StudentResult } from '../../model/grade.ts';
import type { ScoreChange, StudentMark } from '../../model/marks.ts';
import type { Split } from '../assignment/split.ts';
import type { ClassList } from '../class-list.ts';
import type { GradedProblem } from '../grade-problem.ts';
import { markClass } from '../mark-class.ts';
import type { MarkingTerms } from '../policy/mark-student.ts';
import { isSameWork } from './rewind.ts';
import { timeClass } from './time-class.ts';

/** Only the work that has changed since is judged again. */
async function judgeAtDeadline(
  now: { splits: Split[]; graded: GradedProblem[] },
  earlier: Split[],
  judge: (splits: Split[]) => Promise<GradedProblem[]>,
): Promise<GradedProblem[]> {
  const isSame = earlier.map(({ shares }, student) =>
    shares.map((share, problem) => isSameWork(now.splits[student]?.shares[problem], share)),
  );
  const changed = earlier.map((split, student) => ({
    ...split,
    shares: split.shares.map((share, problem) =>
      isSame[student]?.[problem] ? { ...share, project: undefined } : share,
    ),
  }));
  return (await judge(changed)).map((graded, problem) => {
    const current = now.graded[problem] as GradedProblem;
    for (const [student, same] of isSame.entries()) {
      if (!same[problem]) continue;
      const result = current.results[student] as StudentResult;
      const source = current.sources.get(result.student.id);
      graded.results[student] = result;
      if (source) graded.sources.set(result.student.id, source);
    }
    return graded;
  });
}

/** What a person has yet to mark is the same either way. Marking writes in the results, so it is given copies. */
function marksSoFar(list: ClassList, graded: GradedProblem[], terms: MarkingTerms): StudentMark[] {
  const copies = graded.map((each) => ({ ...each, results: each.results.map((result) => ({ ...result })) }));
  return markClass(list, copies, { ...terms, markedSoFar: true }, undefined).students;
}

/** The class with its graded files' times, and the scores that would differ at the deadline. */
export async function compareWithDeadline(
  list: ClassList,
  graded: GradedProblem[],
  terms: MarkingTerms,
  judge: (splits: Split[]) => Promise<GradedProblem[]>,
): Promise<{ timed: ClassList; changes: ScoreChange[] } | undefined> {
  if (!list.earlier) return undefined;
  const atDeadline = await judgeAtDeadline({ splits: list.splits, graded }, list.earlier.splits, judge);
  const timed = { ...list, submissions: await timeClass(list, { now: graded, atDeadline }, terms) };
  const earlierMarks = marksSoFar({ ...list, ...list.earlier }, atDeadline, terms);
  const changes = marksSoFar(timed, graded, terms)
    .map(({ id, score }, index) => ({ id, from: score, to: earlierMarks[index]?.score ?? null }))
    .filter(({ from, to }) => from !== to);
  return { timed, changes };
}
