import { join } from 'node:path';
import { calibrate } from '../judge/calibrate.ts';
import { judgeSolutions } from '../judge/judge-solutions.ts';
import { localJudge } from '../judge/local-judge.ts';
import type { Machine } from '../judge/machine.ts';
import type { JudgeEvent } from '../model/events.ts';
import type { Problem } from '../model/problem.ts';
import { newReport, type ProblemCheck, type Report, type SkippedSolution } from '../model/report.ts';
import type { SolutionResult } from '../model/result.ts';
import type { TestStrength } from '../model/strength.ts';
import { shownPath } from '../system/files.ts';
import { type Expectation, readExpectations } from './expectations.ts';
import { checkPackage } from './package-checks.ts';
import { checkProblem } from './problem-checks.ts';
import { measureStrength } from './strength.ts';
import { marginNotices } from './time-margins.ts';

export type VerifyEvent =
  | JudgeEvent
  | { type: 'problem'; problem: Problem }
  | { type: 'check'; check: ProblemCheck }
  | { type: 'notice'; notice: string }
  | { type: 'skip'; skip: SkippedSolution }
  | { type: 'strength'; strength: TestStrength };

export interface VerifyOptions {
  typecheck?: boolean;
  failFast?: boolean;
  onEvent?: (event: VerifyEvent) => void;
}

/** Neighbours that stop alike are judged together, so that their cases overlap. */
function batchesOf(expectations: Expectation[]): Expectation[][] {
  const batches: Expectation[][] = [];
  for (const each of expectations) {
    const last = batches.at(-1);
    if (last && last[0]?.stopAfter.join() === each.stopAfter.join()) last.push(each);
    else batches.push([each]);
  }
  return batches;
}

async function judgeBatch(
  machine: Machine,
  problem: Problem,
  batch: Expectation[],
  options: VerifyOptions,
): Promise<SolutionResult[]> {
  const sources = batch.flatMap(({ source }) => source ?? []);
  const task = { problem, cases: problem.cases, typecheck: options.typecheck, stopAfter: batch[0]?.stopAfter };
  return judgeSolutions(localJudge(machine), sources, task, (event) => {
    if (event.type === 'solution')
      batch.find(({ source }) => source?.name === event.result.solution)?.hold(event.result);
    options.onEvent?.(event);
  });
}

/** Checks each problem, and judges each of its solutions. */
export async function verifyProblems(machine: Machine, problems: Problem[], options: VerifyOptions): Promise<Report> {
  const { failFast, onEvent } = options;
  const lists: Required<Pick<Report, 'notices' | 'checks' | 'skippedSolutions' | 'strength'>> = {
    notices: [],
    checks: [],
    skippedSolutions: [],
    strength: [],
  };
  const report = { ...newReport('verify'), ...lists };
  const onCheck = (check: ProblemCheck): void => {
    report.checks.push(check);
    onEvent?.({ type: 'check', check });
  };
  const onNotice = ({ id }: Problem, notice: string): void => {
    report.notices.push(`${id}: ${notice}`);
    onEvent?.({ type: 'notice', notice });
  };
  const verifyOne = async (problem: Problem, expectations: Expectation[]): Promise<void> => {
    onEvent?.({ type: 'problem', problem });
    for (const notice of problem.notices ?? []) onNotice(problem, notice);
    await (problem.package
      ? checkPackage(machine, problem, problem.package, onCheck)
      : checkProblem(machine, problem, onCheck));
    for (const { name, obstacle } of expectations) {
      if (!obstacle) continue;
      const skip = {
        problem: problem.id,
        solution: name,
        reason: obstacle.replace(shownPath(join(problem.solutionsFolder ?? '', name)), 'It'),
      };
      report.skippedSolutions.push(skip);
      onEvent?.({ type: 'skip', skip });
    }
    const start = report.results.length;
    for (const batch of batchesOf(expectations))
      report.results.push(...(await judgeBatch(machine, problem, batch, options)));
    machine.signal?.throwIfAborted();
    const results = report.results.slice(start);
    for (const notice of failFast ? [] : await marginNotices(machine, problem, results)) onNotice(problem, notice);
    const strength = measureStrength(problem, results, failFast);
    report.strength.push(strength);
    onEvent?.({ type: 'strength', strength });
  };
  try {
    const work = new Map<Problem, Expectation[]>();
    for (const problem of problems) work.set(problem, await readExpectations(machine, problem, failFast));
    for (const [problem, expectations] of work) {
      machine.signal?.throwIfAborted();
      await verifyOne(await calibrate(machine, problem), expectations);
    }
  } catch (error) {
    if (!machine.signal?.aborted) throw error;
  }
  return { ...report, interrupted: machine.signal?.aborted || undefined };
}
