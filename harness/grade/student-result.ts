import { type Status, type StudentResult, statusOf } from '../model/grade.ts';
import { SAMPLE_GROUP } from '../model/group.ts';
import type { Problem } from '../model/problem.ts';
import type { Origin, SolutionResult } from '../model/result.ts';
import { standingOf } from '../model/score.ts';

export type Particulars = Pick<StudentResult, 'student' | 'notes' | 'candidates' | 'received' | 'extensions'>;

/** A case that earns no points can still show that the program is wrong, and that the other cases miss it. */
function fullMarksNote({ verdict, score, maxScore, cases }: SolutionResult): string[] {
  const failed = cases.find((each) => each.verdict !== 'AC');
  if (!failed || verdict === 'JE' || !(maxScore > 0 && score >= maxScore)) return [];
  const which = failed.name.startsWith(`${SAMPLE_GROUP}/`) ? 'a sample' : 'a case';
  return [`Has full marks, but fails ${which} (${failed.verdict}) that costs no points.`];
}

/** What the judge could not finish is never turned into points. */
export function judgedResult({ student, notes: earlier }: Particulars, result: SolutionResult): StudentResult {
  const notes = [...earlier, ...(result.notes ?? []), ...fullMarksNote(result)];
  const judged = { ...result, student, notes, status: statusOf(result) };
  return result.verdict === 'JE' ? { ...judged, score: null, groups: [] } : judged;
}

export function unjudgedResult(
  problem: Problem,
  origin: Origin,
  status: Status,
  particulars: Particulars,
): StudentResult {
  return {
    problem: problem.id,
    solution: particulars.student.id,
    verdict: null,
    score: status === 'left-out' ? 0 : null,
    maxScore: standingOf(problem, problem.cases, []).maxScore,
    groups: [],
    cases: [],
    skipped: problem.cases.length,
    limits: problem.limits,
    ...(problem.kind.type !== 'batch' && { kind: problem.kind.type }),
    ...origin,
    ...particulars,
    status,
  };
}
