import { compile } from '../compile/compile.ts';
import { withIncluded } from '../compile/included.ts';
import type { Source } from '../compile/source.ts';
import { Toolkit } from '../generate/toolkit.ts';
import type { Machine } from '../judge/machine.ts';
import { type Problem, secretsOf, type TestCase } from '../model/problem.ts';
import type { Counterexample } from '../model/result.ts';
import { readCaseText } from '../problem/cases.ts';
import { Bench } from './bench.ts';
import { Lane } from './lane.ts';
import { SAMPLE_COUNT, type ShrinkOptions, shrink } from './shrink/shrink.ts';

/** Shrinks a stored case that the solution fails. Nothing if it does not fail against the reference. */
export function shrinkCase(
  machine: Machine,
  problem: Problem,
  source: Source,
  testCase: TestCase,
  options: Pick<ShrinkOptions, 'seconds' | 'onProgress'>,
): Promise<Counterexample | undefined> {
  const programs = { ...problem.programs, generator: undefined, bruteForce: undefined };
  const { comparison = problem.comparison, checkerArgs, solutionArgs } = testCase;
  return Toolkit.use(machine, { ...problem, programs, comparison, checkerArgs, solutionArgs }, async (toolkit) => {
    const program = await compile(machine.sandbox, withIncluded(source, problem.package), {
      secrets: secretsOf(problem),
      signal: machine.signal,
    });
    if (Array.isArray(program)) return undefined;
    const lane = new Lane(new Bench(toolkit, program));
    try {
      const { failure } = await lane.bench.confirm(readCaseText(testCase.inputFile), testCase.name);
      const samples = async (): Promise<string[]> =>
        problem.cases.slice(0, SAMPLE_COUNT).map(({ inputFile }) => readCaseText(inputFile));
      return failure && (await shrink(lane, failure, { ...options, samples }));
    } finally {
      await lane.stop();
      program.dispose();
    }
  });
}
