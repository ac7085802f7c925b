import { caseByCase } from '../../judge/graders/case-by-case.ts';
import type { Grader } from '../../judge/graders/grader.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Outcome } from '../../model/result.ts';
import type { Measure } from '../../model/stress.ts';
import { readCaseFiles } from '../../problem/case-folder.ts';
import { execute } from '../../sandbox/execute.ts';
import type { StressWorker } from '../worker.ts';

const MEASURES = {
  time: { field: 'cpuMs', overLimit: 'TLE', noise: 4 },
  memory: { field: 'memoryKiB', overLimit: 'MLE', noise: 512 },
} as const;
const REAL_GAIN = 1.05;

export interface Measured {
  input: string;
  outcome: Outcome;
}

/** Says what an input costs the solution, in a fresh process. It needs no answer, so a slow reference is no obstacle. */
export class Meter {
  runs = 0;
  readonly #worker: StressWorker;
  readonly #measure: (typeof MEASURES)[Measure];
  readonly #generatorName: string;
  readonly #grade: Grader['grade'];

  constructor(worker: StressWorker, measure: Measure, generatorName: string) {
    const { machine, grader } = worker.crossCheck.compiled;
    this.#worker = worker;
    this.#measure = MEASURES[measure];
    this.#generatorName = generatorName;
    this.#grade = grader.check
      ? caseByCase(machine, async (job, { input }) => ({
          run: await execute(machine.sandbox, { ...job, input }),
          rule: async () => ({ verdict: 'AC' }),
        }))
      : grader.grade;
  }

  isOverLimit({ verdict }: Outcome): boolean {
    return verdict === this.#measure.overLimit;
  }

  async measure(input: string): Promise<Measured> {
    await this.#worker.host.requireValid(input, 'a large input', this.#generatorName);
    this.runs++;
    return { input, outcome: await this.#run(input) };
  }

  /** The input, if it fails or costs clearly more. A busy moment makes any input look slow, so both are run again. */
  async ifWorse(input: string, rival: Measured): Promise<Measured | undefined> {
    const { field, noise } = this.#measure;
    const beats = (one: Outcome, other: Outcome): boolean => one[field] > REAL_GAIN * other[field] + noise;
    const first = await this.measure(input);
    if (first.outcome.verdict !== 'AC') return first;
    if (!beats(first.outcome, rival.outcome)) return undefined;
    const [rivalNow, second] = [await this.#run(rival.input), await this.#run(input)];
    const outcome = second[field] < first.outcome[field] ? second : first.outcome;
    return beats(outcome, rival.outcome) && beats(outcome, rivalNow) ? { input, outcome } : undefined;
  }

  async #run(input: string): Promise<Outcome> {
    const { compiled, solution } = this.#worker.crossCheck;
    const { rules, problem, machine } = compiled;
    const data = {
      input: Buffer.from(input),
      answer: Buffer.alloc(0),
      files: readCaseFiles(problem.caseDefaults.solutionFiles),
    };
    const [result] = await this.#grade(solution.program, [{ name: '', load: () => data }], rules);
    machine.signal.throwIfAborted();
    if (!result || result.verdict === 'JE')
      throw new JudgeError('judge-failed', result?.message ?? 'The judge failed.');
    const { name, ...outcome } = result;
    return outcome;
  }
}
