import { type JudgeEvent, judgeSolutions } from '../judge/judge-solutions.ts';
import { localJudge } from '../judge/local-judge.ts';
import type { Machine } from '../judge/machine.ts';
import type { Problem } from '../model/problem.ts';
import { newReport, type ProblemCheck, type Report } from '../model/report.ts';
import type { TestStrength } from '../model/strength.ts';
import { FAILURES, type Verdict } from '../model/verdict.ts';
import { readExpectations } from './expectations.ts';
import { checkProblem } from './problem-checks.ts';
import { measureStrength } from './strength.ts';

/** These take long to reach, and one settles the verdict. */
const SLOW_FAILURES: Verdict[] = ['TLE', 'MLE', 'OLE'];

export type VerifyEvent =
  | JudgeEvent
  | { type: 'problem'; problem: Problem }
  | { type: 'check'; check: ProblemCheck }
  | { type: 'strength'; strength: TestStrength };

export interface VerifyOptions {
  typecheck?: boolean;
  failFast?: boolean;
  onEvent?: (event: VerifyEvent) => void;
}

/** Checks each problem, and judges each of its solutions. */
export async function verifyProblems(machine: Machine, problems: Problem[], options: VerifyOptions): Promise<Report> {
  const { typecheck, failFast, onEvent } = options;
  const checks: ProblemCheck[] = [];
  const report = { ...newReport('verify'), checks, strength: [] as TestStrength[] };
  const work = problems.map((problem) => ({ problem, expectations: readExpectations(problem) }));
  try {
    for (const { problem, expectations } of work) {
      machine.signal?.throwIfAborted();
      onEvent?.({ type: 'problem', problem });
      await checkProblem(machine, problem, (check) => {
        checks.push(check);
        onEvent?.({ type: 'check', check });
      });
      const expected = new Map(expectations.map(({ source, verdict }) => [source.name, verdict]));
      const sources = expectations.map(({ source }) => source);
      const task = { problem, cases: problem.cases, typecheck, stopAfter: failFast ? FAILURES : SLOW_FAILURES };
      const results = await judgeSolutions(localJudge(machine), sources, task, (event) => {
        if (event.type === 'solution') event.result.expected = expected.get(event.result.solution);
        onEvent?.(event);
      });
      report.results.push(...results);
      machine.signal?.throwIfAborted();
      const strength = measureStrength(problem, results, failFast);
      report.strength.push(strength);
      onEvent?.({ type: 'strength', strength });
    }
  } catch (error) {
    if (!machine.signal?.aborted) throw error;
  }
  return { ...report, interrupted: machine.signal?.aborted || undefined };
}
