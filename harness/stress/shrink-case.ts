import { withIncluded } from '../compile/included.ts';
import type { Source } from '../compile/source.ts';
import { CompiledProblem } from '../generate/compiled-problem.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { InputError } from '../model/errors.ts';
import { decidingCase } from '../model/grade.ts';
import { phrase, theOption } from '../model/phrase.ts';
import { type Problem, secretsOf } from '../model/problem.ts';
import type { Report } from '../model/report.ts';
import { withRequest } from '../model/request.ts';
import type { Counterexample, SolutionResult } from '../model/result.ts';
import type { TestCase } from '../model/test-case.ts';
import { readInputText } from '../problem/cases.ts';
import { CrossCheck } from './cross-check.ts';
import { type ShrinkOptions, shrink } from './shrink/shrink.ts';
import { StressWorker } from './worker.ts';

export interface ShrinkingOptions {
  shrink?: boolean;
  shrinkSeconds?: number;
  onShrinking?(caseName: string, best: string): void;
  onShrunk?(caseName: string, result: SolutionResult): void;
}

export function requireShrinkable({ programs }: Problem): void {
  if (programs.reference) return;
  const fix = phrase`Add reference.ts to the problem, or use "tiltyard stress" with ${theOption('against')}.`;
  throw new InputError(
    'unsupported',
    phrase`${theOption('shrink')} needs a reference solver, to answer the smaller inputs.`,
    fix,
  );
}

/** Shrinks a stored case that the solution fails. Nothing if it does not fail against the reference. */
async function shrinkCase(
  judge: LocalJudge,
  problem: Prepared,
  source: Source,
  testCase: TestCase,
  options: Pick<ShrinkOptions, 'seconds' | 'onProgress'>,
): Promise<Counterexample | undefined> {
  const { comparison = problem.comparison, checkerArgs, solutionArgs, solutionFiles, group } = testCase;
  const compiled = await CompiledProblem.open(
    judge,
    withRequest({ ...problem, comparison, caseDefaults: { checkerArgs, solutionArgs, solutionFiles } }, { group }),
    ['reference'],
  );
  const program = await judge.compile(withIncluded(source, problem), {
    rules: compiled.rules,
    secrets: secretsOf(problem),
  });
  if (Array.isArray(program)) return undefined;
  const worker = new StressWorker(new CrossCheck(compiled, program));
  try {
    const { failure } = await worker.crossCheck.confirm(readInputText(testCase), testCase.name);
    return failure && (await shrink(worker, failure, options));
  } finally {
    await worker.stop();
    program.dispose();
  }
}

/** Adds to each failing result the shrunken form of the case that decided it. */
export async function shrinkFailures(
  judge: LocalJudge,
  problem: Prepared,
  sources: Source[],
  report: Report,
  options: ShrinkingOptions,
): Promise<void> {
  for (const result of report.results) {
    const failed = problem.cases.find(({ name }) => name === decidingCase(result)?.name);
    const source = sources.find(({ name }) => name === result.solution);
    if (!failed || !source || result.verdict === 'JE' || judge.signal.aborted) continue;
    const onProgress = (best: string): void => options.onShrinking?.(failed.name, best);
    result.counterexample = await shrinkCase(judge, problem, source, failed, {
      seconds: options.shrinkSeconds,
      onProgress,
    });
    options.onShrunk?.(failed.name, result);
  }
  report.interrupted = judge.signal.aborted || undefined;
}
