import pMap from 'p-map';
import { compile, runtimeFor } from '../compile/compile.ts';
import type { Program } from '../compile/program.ts';
import type { Source } from '../compile/source.ts';
import { messageOf } from '../model/errors.ts';
import { secretsOf, type TestCase } from '../model/problem.ts';
import type { CaseResult, Diagnostic } from '../model/result.ts';
import { readCase } from '../problem/cases.ts';
import { languageOf } from '../problem/languages.ts';
import { CaseRunner } from './case-runner.ts';
import type { Judge, Judgement, Task } from './judge.ts';
import type { Machine } from './machine.ts';
import { Referee } from './referee.ts';

async function judgeCases(
  machine: Machine,
  runner: CaseRunner,
  task: Task,
  onCase: (result: CaseResult) => void,
): Promise<CaseResult[]> {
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
  const { problem, typecheck } = task;
  const secrets = [...secretsOf(problem), ...(task.secrets ?? [])];
  let program: Program | Diagnostic[];
  try {
    signal?.throwIfAborted();
    origin.runtime = await runtimeFor(sandbox, source);
    program = await machine.retryingOnce(() =>
      machine.inSlot(() => compile(sandbox, source, { typecheck, secrets, signal })),
    );
  } catch (error) {
    if (signal?.aborted) return { cases: [], origin };

    return { cases: [], origin, failure: { verdict: 'JE', diagnostics: [{ message: messageOf(error) }] } };
  }
  if (Array.isArray(program)) return { cases: [], origin, failure: { verdict: 'CE', diagnostics: program } };
  const compiled = program;
  try {
    const judgeAll = (referee: Referee): Promise<CaseResult[]> =>
      judgeCases(machine, new CaseRunner(machine, compiled, referee), task, (result) => onCase(result, origin));
    return { cases: await Referee.use(machine, problem, judgeAll), origin };
  } catch (error) {
    if (signal?.aborted) return { cases: [], origin };
    throw error;
  } finally {
    program.dispose();
  }
}

export function localJudge(machine: Machine): Judge {
  return {
    // Solutions overlap, so that no core waits for another's last case.
    concurrencyFor: ({ cases }) => Math.ceil(machine.jobs / cases.length) + 1,
    identityFor: async (source) => {
      const runtime = await runtimeFor(machine.sandbox, source).catch(messageOf);
      return JSON.stringify([machine.record, runtime, languageOf(source.files[0].key), process.platform, process.arch]);
    },
    signal: machine.signal,
    judge: (source, task, onCase) => judgeSource(machine, source, task, onCase),
  };
}
