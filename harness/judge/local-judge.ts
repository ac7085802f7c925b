import pMap from 'p-map';
import { compile, Program } from '../compile/program.ts';
import type { Source } from '../compile/source.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { TestCase } from '../model/problem.ts';
import type { CaseResult, Diagnostic } from '../model/result.ts';
import { readCase } from '../problem/cases.ts';
import { CaseRunner } from './case-runner.ts';
import type { Judge, Judgement, Task } from './judge.ts';
import type { Machine } from './machine.ts';

async function judgeCases(
  machine: Machine,
  program: Program,
  task: Task,
  onCase: (result: CaseResult) => void,
): Promise<CaseResult[]> {
  const runner = new CaseRunner(machine, program, task.problem);
  const results: (CaseResult | undefined)[] = [];
  const failures: unknown[] = [];
  let end = task.cases.length;
  const judgeOne = async (testCase: TestCase, index: number): Promise<void> => {
    if (index >= end || failures.length > 0) return;
    try {
      const result = { name: testCase.name, ...(await runner.judge(() => readCase(testCase))) };
      results[index] = result;
      if (task.stopAfter?.includes(result.verdict)) end = Math.min(end, index + 1);
      onCase(result);
    } catch (error) {
      // Thrown only once the other cases have ended, since they still need the program's file.
      failures.push(error);
    }
  };
  await pMap(task.cases, judgeOne, { concurrency: machine.jobs });
  if (failures.length > 0 && !machine.signal?.aborted) throw failures[0];
  return results.slice(0, end).filter((result) => result !== undefined);
}

async function judgeSource(
  machine: Machine,
  source: Source,
  task: Task,
  onCase: Parameters<Judge['judge']>[2],
): Promise<Judgement> {
  const { sandbox, signal, origin } = machine;
  let program: Program | Diagnostic[];
  try {
    signal?.throwIfAborted();
    program = await machine.retryingOnce(() =>
      machine.inSlot(() => compile(sandbox, source, { typecheck: task.typecheck, signal })),
    );
  } catch (error) {
    if (signal?.aborted) return { cases: [], origin };
    if (error instanceof InputError) throw error;
    return { cases: [], origin, failure: { verdict: 'JE', diagnostics: [{ message: messageOf(error) }] } };
  }
  if (!(program instanceof Program)) return { cases: [], origin, failure: { verdict: 'CE', diagnostics: program } };
  try {
    return { cases: await judgeCases(machine, program, task, (result) => onCase(result, origin)), origin };
  } finally {
    program.dispose();
  }
}

export function localJudge(machine: Machine): Judge {
  return {
    // Solutions overlap, so that no core waits for another's last case.
    concurrencyFor: ({ cases }) => Math.ceil(machine.jobs / cases.length) + 1,
    identity: JSON.stringify([machine.origin, process.platform, process.arch]),
    signal: machine.signal,
    judge: (source, task, onCase) => judgeSource(machine, source, task, onCase),
  };
}
