import { extensionsTakenBy } from '../compile/included.ts';
import type { Source } from '../compile/source.ts';
import type { Ticket } from '../judge/fair-queue.ts';
import type { Judge } from '../judge/judge.ts';
import type { Snapshot } from '../judge/snapshot.ts';
import { type SubmitRequest, submit } from '../judge/submit.ts';
import type { StudentResult } from '../model/grade.ts';
import type { StudentSubmission } from './intake/submission.ts';
import { type Picked, pickProgram } from './pick.ts';
import { judgedResult, unjudgedResult } from './student-result.ts';

export interface JudgedWork {
  result: StudentResult;
  /** The program, if one was found among the files. */
  source?: Source;
}

/** Submits what a student handed in. `open` is called only in its turn, since it may have a zip to unpack. */
export function submitWork(
  snapshot: Snapshot,
  open: (signal: AbortSignal) => Promise<StudentSubmission>,
  request: SubmitRequest,
): Ticket<JudgedWork> {
  const { problem, secrets, machine } = snapshot;
  const choose = async (trials: Judge): Promise<Picked & Pick<StudentSubmission, 'files'>> => {
    const submission = await open(trials.signal);
    const picked = await pickProgram(trials, submission, { problem, secrets, typecheck: request.typecheck });
    return { ...picked, files: submission.files };
  };
  const ticket = submit(snapshot, choose, request);
  const judged = ticket.result.then(({ choice, result }): JudgedWork => {
    const { source, files, status = 'not-judged', ...particulars } = choice;
    if (result) return { source, result: judgedResult(particulars, result) };
    const received = status === 'not-judged' ? undefined : files?.map(({ path }) => path);
    const arrival = received && { received, extensions: extensionsTakenBy(problem) };
    return { source, result: unjudgedResult(problem, machine.origin, status, { ...particulars, ...arrival }) };
  });
  return { place: ticket.place, result: judged };
}
