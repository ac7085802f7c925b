import { objectionTo, withIncluded } from '../compile/included.ts';
import { type Source, setAsideAmong } from '../compile/source.ts';
import type { CaseEvent } from '../model/events.ts';
import { setAsideNote } from '../model/grade.ts';
import { secretsOf } from '../model/problem.ts';
import type { SolutionResult } from '../model/result.ts';
import { standingOf } from '../model/score.ts';
import type { Judge, Judgement, Task } from './judge.ts';
import { type Prepared, rulesOf } from './rules.ts';
import { unlessUnearned } from './unearned.ts';

export interface ProblemTask extends Omit<Task, 'rules'> {
  problem: Prepared;
}

/** Passing the cases that there was time for must not read as accepted. */
const INTERRUPTED: Judgement['failure'] = { verdict: 'JE', diagnostics: [{ message: 'Interrupted.' }] };

/** Whether a module is needed shows only at run time. If every run died for want of it, the program never built. */
function withLinkFailure(judgement: Judgement): Judgement {
  const [first] = judgement.cases;
  // Students read a compile error, so its message must not depend on a case.
  if (!first || !judgement.cases.every(({ lacksModule, message }) => lacksModule && message === first.message))
    return judgement;
  const { message = '', location, hints } = first;
  return { ...judgement, cases: [], failure: { verdict: 'CE', diagnostics: [{ message, location, hints }] } };
}

function resultOf({ problem, cases: chosen }: ProblemTask, source: Source, judgement: Judgement): SolutionResult {
  const { cases, failure, origin: whole } = withLinkFailure(judgement);
  const { remarks = [], ...origin } = whole;
  const setAside = [...(source.skipped ?? []), ...(origin.setAside ?? setAsideAmong(source.files))];
  const notes = [...(source.notes ?? []), ...remarks, ...setAsideNote(setAside)];
  return {
    problem: problem.id,
    solution: source.name,
    ...standingOf(problem, chosen, cases),
    ...failure,
    skipped: chosen.length - cases.length,
    limits: problem.limits,
    ...(problem.kind.type !== 'batch' && { kind: problem.kind.type }),
    ...(problem.isPublicOnly && { publicOnly: true }),
    ...(problem.request.marks && { marks: problem.request.marks }),
    ...origin,
    setAside: setAside.length > 0 ? setAside : undefined,
    notes: notes.length > 0 ? notes : undefined,
  };
}

/** After an interruption, the result has the cases so far. If there were none, there is no result. */
export async function judgeSolution(
  judge: Judge,
  source: Source,
  given: ProblemTask,
  onCase?: (event: CaseEvent) => void,
): Promise<SolutionResult | undefined> {
  const { problem, secrets = [], ...rest } = given;
  const task = { ...rest, rules: rulesOf(problem), secrets: [...secretsOf(problem), ...secrets] };
  const objection = objectionTo(source, problem);
  if (objection) {
    // With no cases, the judge still says what it would have run on.
    const { origin } = await judge.judge(source, { ...task, cases: [] }, () => {});
    return resultOf(given, source, { cases: [], origin, failure: objection });
  }
  const total = task.cases.length;
  let done = 0;
  const judgement = await judge.judge(withIncluded(source, problem), task, (result) =>
    onCase?.({ type: 'case', solution: source.name, result, done: ++done, total }),
  );
  const isCutShort = judge.signal.aborted && !judgement.failure && judgement.cases.length < total;
  if (!isCutShort) return resultOf(given, source, unlessUnearned(judgement, source, problem));
  return judgement.cases.length > 0 ? resultOf(given, source, { ...judgement, failure: INTERRUPTED }) : undefined;
}
