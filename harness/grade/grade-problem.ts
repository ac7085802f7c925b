import { pMapIterable } from 'p-map';
import { extensionsTakenBy } from '../compile/included.ts';
import { codeOf, type Source, type SourceFile } from '../compile/source.ts';
import type { CachedJudge } from '../judge/cached-judge.ts';
import { judgeSolutions, type ProblemTask } from '../judge/judge-solutions.ts';
import type { GradeEvent } from '../model/events.ts';
import type { Student, StudentResult } from '../model/grade.ts';
import type { Problem } from '../model/problem.ts';
import type { Origin } from '../model/result.ts';
import { candidateFiles, entryNotes } from './candidates.ts';
import type { StudentSubmission } from './intake/submission.ts';
import { pickProgram } from './pick.ts';
import { judgedResult, unjudgedResult } from './student-result.ts';

export interface Judges {
  judge: CachedJudge;
  /** For trying possible entries on the samples, which is not counted among the runs. */
  trials: CachedJudge;
  /** Stands in the results that nobody judged. */
  origin: Origin;
}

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
  { judge, trials, origin }: Judges,
  task: ProblemTask,
  { submissions, absent, isAssignment }: { submissions: StudentSubmission[]; absent: Student[]; isAssignment: boolean },
  onEvent?: (event: GradeEvent) => void,
): Promise<GradedProblem> {
  const { problem } = task;
  const sources = new Map<string, Source>();
  const listings = new Map<string, SourceFile[]>();
  const gradeOne = async (submission: StudentSubmission): Promise<StudentResult> => {
    const { source, status = 'not-judged', ...particulars } = await pickProgram(trials, submission, task);
    const { student, notes, candidates } = particulars;
    if (source) sources.set(source.name, source);
    listings.set(student.id, source ? codeOf(source) : candidateFiles(submission, candidates ?? []));
    if (candidates)
      particulars.notes = [...notes, ...entryNotes(student.id, candidates, isAssignment ? problem.id : undefined)];
    const [result] = source ? await judgeSolutions(judge, [source], task) : [];
    if (result) return judgedResult(particulars, result);
    const received = status === 'not-judged' ? undefined : submission.files?.map(({ path }) => path);
    const arrival = received && { received, extensions: extensionsTakenBy(problem) };
    return unjudgedResult(problem, origin, status, { ...particulars, ...arrival });
  };
  const results: StudentResult[] = [];
  const total = submissions.filter(({ project }) => project).length;
  let done = 0;
  const pace = { concurrency: judge.concurrencyFor(), backpressure: Number.POSITIVE_INFINITY };
  for await (const result of pMapIterable(submissions, gradeOne, pace)) {
    done += Number(submissions[results.push(result) - 1]?.project !== undefined);
    if (result.verdict) onEvent?.({ type: 'student', result, done, total });
  }
  results.push(...absent.map((student) => unjudgedResult(problem, origin, 'no-submission', { student, notes: [] })));
  return { problem, results, sources, listings };
}
