import type { Status, StudentResult } from '../model/grade.ts';
import type { Problem } from '../model/problem.ts';
import type { Origin, SolutionResult } from '../model/result.ts';
import { standingOf } from '../model/score.ts';

export type Particulars = Pick<StudentResult, 'student' | 'notes' | 'candidates' | 'received' | 'extensions'>;

/** What the judge could not finish is never turned into points. */
export function judgedResult({ student, notes: earlier }: Particulars, result: SolutionResult): StudentResult {
  const notes = [...earlier, ...(result.notes ?? [])];
  if (result.verdict !== 'JE')
    return { ...result, student, notes, status: result.verdict === 'CE' ? 'compile-error' : 'graded' };
  const isCutShort = result.skipped > 0 && result.cases.length > 0;
  return { ...result, student, notes, status: isCutShort ? 'not-judged' : 'judge-error', score: null, groups: [] };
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
    ...origin,
    ...particulars,
    status,
  };
}
