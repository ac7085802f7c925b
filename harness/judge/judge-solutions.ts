import pMap, { pMapIterable } from 'p-map';
import { compile, Program } from '../compile/program.ts';
import type { Source } from '../compile/source.ts';
import { messageOf } from '../model/errors.ts';
import type { Problem, TestCase } from '../model/problem.ts';
import type { CaseResult, Diagnostic, SolutionResult } from '../model/result.ts';
import { scoreCases } from '../model/score.ts';
import { overallVerdict, type Verdict } from '../model/verdict.ts';
import { readCase } from '../problem/cases.ts';
import { CaseRunner } from './case-runner.ts';
import type { Machine } from './machine.ts';

export type JudgeEvent =
  | { type: 'case'; solution: string; result: CaseResult; done: number; total: number }
  | { type: 'solution'; result: SolutionResult };

export interface JudgePlan {
  problem: Problem;
  cases: TestCase[];
  typecheck?: boolean;
  /** Skip a solution's remaining cases after its first failure. */
  failFast?: boolean;
  /** Verdicts after which a solution's remaining cases are skipped. */
  stopAfter?: Verdict[];
  onEvent?: (event: JudgeEvent) => void;
}

async function judgeCases(machine: Machine, program: Program, plan: JudgePlan): Promise<CaseResult[]> {
  const runner = new CaseRunner(machine, program, plan.problem);
  const results: (CaseResult | undefined)[] = [];
  let [done, end] = [0, plan.cases.length];
  const failures: unknown[] = [];
  const judgeOne = async (testCase: TestCase, index: number): Promise<void> => {
    if (index >= end || failures.length > 0) return;
    try {
      const result = { name: testCase.name, ...(await runner.judge(() => readCase(testCase))) };
      results[index] = result;
      const isLast = plan.failFast ? result.verdict !== 'AC' : plan.stopAfter?.includes(result.verdict);
      if (isLast) end = Math.min(end, index + 1);
      plan.onEvent?.({ type: 'case', solution: program.source.name, result, done: ++done, total: plan.cases.length });
    } catch (error) {
      // Thrown only once the other cases have ended, since they still need the program's file.
      failures.push(error);
    }
  };
  await pMap(plan.cases, judgeOne, { concurrency: machine.jobs });
  if (failures.length > 0 && !machine.signal?.aborted) throw failures[0];
  return results.slice(0, end).filter((result) => result !== undefined);
}

function resultOf(machine: Machine, plan: JudgePlan, solution: string, cases: CaseResult[]): SolutionResult {
  const accepted = new Set(cases.filter(({ verdict }) => verdict === 'AC').map(({ name }) => name));
  return {
    problem: plan.problem.id,
    solution,
    verdict: overallVerdict(cases.map(({ verdict }) => verdict)),
    ...scoreCases(plan.problem, plan.cases, accepted),
    cases,
    skipped: plan.cases.length - cases.length,
    limits: plan.problem.limits,
    sandbox: machine.record,
    runtime: `node ${process.versions.node}`,
  };
}

/** Nothing if it was interrupted before there was anything to say. */
async function judgeSolution(machine: Machine, source: Source, plan: JudgePlan): Promise<SolutionResult | undefined> {
  const { sandbox, signal } = machine;
  const notRun = (verdict: Verdict, diagnostics: Diagnostic[]): SolutionResult => ({
    ...resultOf(machine, plan, source.name, []),
    verdict,
    diagnostics,
  });
  let program: Program | Diagnostic[];
  try {
    signal?.throwIfAborted();
    program = await machine.retryingOnce(() =>
      machine.inSlot(() => compile(sandbox, source, { typecheck: plan.typecheck, signal })),
    );
  } catch (error) {
    return signal?.aborted ? undefined : notRun('JE', [{ message: messageOf(error) }]);
  }
  if (!(program instanceof Program)) return notRun('CE', program);
  try {
    const result = resultOf(machine, plan, source.name, await judgeCases(machine, program, plan));
    if (!signal?.aborted || result.skipped === 0) return result;
    // Passing some of the cases must not read as accepted.
    return result.cases.length > 0
      ? { ...notRun('JE', [{ message: 'Interrupted.' }]), cases: result.cases, skipped: result.skipped }
      : undefined;
  } finally {
    program.dispose();
  }
}

/** Results come in the order of the sources. After an interruption, they are those so far. */
export async function judgeSolutions(machine: Machine, sources: Source[], plan: JudgePlan): Promise<SolutionResult[]> {
  const results: SolutionResult[] = [];
  // Solutions overlap, so that no core waits for another's last case.
  const options = {
    concurrency: Math.ceil(machine.jobs / plan.cases.length) + 1,
    backpressure: Number.POSITIVE_INFINITY,
  };
  for await (const result of pMapIterable(sources, (source) => judgeSolution(machine, source, plan), options)) {
    if (!result) continue;
    results.push(result);
    plan.onEvent?.({ type: 'solution', result });
  }
  return results;
}
