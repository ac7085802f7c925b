import { codeOf, type Source, type SourceFile } from '../compile/source.ts';
import type { Snapshot } from '../judge/snapshot.ts';
import { submitEach } from '../judge/submit.ts';
import type { GradeEvent } from '../model/events.ts';
import type { Student, StudentResult } from '../model/grade.ts';
import type { Problem } from '../model/problem.ts';
import { candidateFiles, entryNotes } from './candidates.ts';
import type { StudentSubmission } from './intake/submission.ts';
import { unjudgedResult } from './student-result.ts';
import { type JudgedWork, submitWork } from './submit-work.ts';

export interface GradedProblem {
  problem: Problem;
  /** The submissions' in order, and then the absent students'. */
  results: StudentResult[];
  /** By student id. */
  sources: Map<string, Source>;
  /** By student id, the files for a page to list: the program's code, or else the possible entries. */
  listings: Map<string, SourceFile[]>;
}

export async function gradeProblem(
  snapshot: Snapshot,
  { submissions, absent, isAssignment }: { submissions: StudentSubmission[]; absent: Student[]; isAssignment: boolean },
  { typecheck, onEvent }: { typecheck?: boolean; onEvent?: (event: GradeEvent) => void },
): Promise<GradedProblem> {
  const { problem } = snapshot;
  const { origin, signal } = snapshot.machine;
  const sources = new Map<string, Source>();
  const listings = new Map<string, SourceFile[]>();
  const gradeOne = async (submission: StudentSubmission): Promise<StudentResult> => {
    const { student, notes, status = 'not-judged' } = submission;
    const ticket = submitWork(snapshot, async () => submission, { owner: student.id, typecheck });
    const { source, result } = await ticket.result.catch((error: unknown): JudgedWork => {
      if (!signal.aborted) throw error;
      return { result: unjudgedResult(problem, origin, status, { student, notes }) };
    });
    const { candidates } = result;
    if (source) sources.set(source.name, source);
    listings.set(student.id, source ? codeOf(source) : candidateFiles(submission, candidates ?? []));
    if (!candidates) return result;
    const advice = entryNotes(student.id, candidates, isAssignment ? problem.id : undefined);
    return { ...result, notes: [...result.notes, ...advice] };
  };
  const results: StudentResult[] = [];
  const total = submissions.filter(({ project }) => project).length;
  let done = 0;
  for await (const result of submitEach(snapshot, submissions, gradeOne)) {
    done += Number(submissions[results.push(result) - 1]?.project !== undefined);
    if (result.verdict) onEvent?.({ type: 'student', result, done, total });
  }
  results.push(...absent.map((student) => unjudgedResult(problem, origin, 'no-submission', { student, notes: [] })));
  return { problem, results, sources, listings };
}
