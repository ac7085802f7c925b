import { dataFilesOf } from '../compile/included.ts';
import type { Program } from '../compile/program.ts';
import type { Toolkit } from '../generate/toolkit.ts';
import { CaseRunner } from '../judge/case-runner.ts';
import { JudgeError } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { Failure } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';
import { Subject } from './screener.ts';

const MOST_OUTPUT_BYTES = 1024 * 1024;

/** A solution set against a reference. */
export class Bench {
  readonly toolkit: Toolkit;
  readonly solution: Subject;
  readonly reference: Subject;
  readonly #runner: CaseRunner;

  constructor(toolkit: Toolkit, solution: Program, isFresh?: boolean) {
    const distrust = toolkit.problem.programs.interactor
      ? 'the problem is interactive'
      : toolkit.problem.solutionArgs?.length || dataFilesOf(solution.source).length > 0
        ? 'the package gives it arguments or files'
        : isFresh
          ? '--fresh was given'
          : undefined;
    this.toolkit = toolkit;
    this.solution = new Subject(solution, toolkit.problem.limits, distrust);
    this.reference = new Subject(toolkit.programs.reference ?? solution, TOOL_LIMITS, distrust);
    this.#runner = new CaseRunner(toolkit.machine, solution, toolkit.referee);
  }

  async verdictOn(input: string, answer: string, output: string): Promise<Verdict> {
    if (output === answer) return 'AC';
    const data = { input: Buffer.from(input), answer: Buffer.from(answer) };
    return (await this.toolkit.referee.rule(data, Buffer.from(output))).verdict;
  }

  /** The verdict of record: both programs in fresh processes, exactly as `run` would judge them. */
  async confirm(input: string, label: string): Promise<{ expected: string; failure?: Failure }> {
    const expected = await this.toolkit.solveAfresh('reference', input, label);
    let actual = '';
    const outcome = await this.#runner.judge(
      () => ({ input: Buffer.from(input), answer: Buffer.from(expected) }),
      (stdout) => {
        actual = stdout.toString('utf8', 0, MOST_OUTPUT_BYTES);
      },
    );
    if (outcome.verdict === 'JE') throw new JudgeError(outcome.message);
    return { expected, failure: outcome.verdict === 'AC' ? undefined : { ...outcome, input, expected, actual } };
  }
}
