// Never run: it has to compile against the package's declarations.
import {
  type CaseResult,
  type Counterexample,
  type GradeEvent,
  type GradeOptions,
  type GradeReport,
  grade,
  InputError,
  JudgeError,
  type JudgeEvent,
  type JudgeOptions,
  judge,
  loadProblem,
  type Options,
  type Problem,
  type SolutionResult,
  type StressEvent,
  type StressOptions,
  type StressReport,
  type StudentResult,
  stress,
  type Verdict,
} from 'tiltyard';
import type {
  Checker,
  Dialogue,
  Generator,
  InputReader,
  Interactor,
  MakeInput,
  Random,
  Ruling,
  Validator,
} from 'tiltyard/authoring';
import { defineChecker, defineGenerator, defineInteractor, defineValidator } from 'tiltyard/authoring';

const shared: Options<unknown> = {
  jobs: 1,
  sandbox: 'native',
  unconfined: true,
  typecheck: true,
  signal: AbortSignal.abort(),
};
const judging: JudgeOptions = {
  ...shared,
  cases: ['sample'],
  include: ['lib'],
  failFast: true,
  onEvent: (event: JudgeEvent) =>
    event.type === 'case' && [event.solution, event.result.name, event.done / event.total],
};
const stressing: StressOptions = {
  seed: 1,
  runs: 1,
  seconds: 1,
  shrinkSeconds: 1,
  include: [],
  onEvent: (event: StressEvent) => event.type === 'hunt' && event.runs / event.inputsPerSecond,
};
const grading: GradeOptions = {
  roster: 'roster.csv',
  column: 'Sum',
  points: 1,
  entries: [],
  huntSeconds: 1,
  cacheFolder: 'kept',
  onEvent: (event: GradeEvent) => event.type === 'student' && event.result.student.id,
};

const loaded: Problem = loadProblem('sum', { timeMs: 1, memoryMiB: 1, outputMiB: 1, comparison: { mode: 'exact' } });
const problem: Problem = {
  ...loaded,
  limits: { ...loaded.limits, timeMs: 2 },
  groups: [{ name: 'small', points: 1, scoring: 'per-case' }],
  cases: loaded.cases.filter(({ name, group, inputFile, answerFile }) => name + group + inputFile + answerFile),
  programs: { checker: loaded.programs.checker },
};
export const written: Problem = {
  ...{ id: 'own', title: 'Own', folder: '.', casesFolder: '.', oneQueryPerLine: false, programs: {} },
  ...{ limits: loaded.limits, comparison: loaded.comparison, groups: loaded.groups, cases: loaded.cases },
};
await judge(written, 'a.ts');
const result: SolutionResult = await judge(problem, 'a.ts', judging);
const hunt: StressReport = await stress('sum', 'a.ts', stressing);
const report: GradeReport = await grade(problem, 'class', grading);
export const verdicts: Verdict[] = [result.verdict, 'AC', 'WA', 'PE', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE'];
export const cases: CaseResult[] = result.cases;
export const found: Counterexample | null = hunt.counterexample;
export const students: StudentResult[] = report.results;
export const numbers: number[] = [result.score, result.maxScore, hunt.runs, report.runs.fresh];
export const errors: [string, Error] = [new InputError('what', 'how').fix, new JudgeError('why')];

const make: MakeInput = (random: Random) => `${random.int(1, 2)}`;
export const generator: Generator = defineGenerator({ cases: { a: '1', b: make }, random: make });
export const validator: Validator = defineValidator((input: InputReader) => input.newline());
export const checker: Checker = defineChecker(({ input, output, answer }): Ruling => output === answer || input);
export const interactor: Interactor = defineInteractor((dialogue: Dialogue) => dialogue.receive());
// @ts-expect-error The types are real ones, not `any`.
export const wrong: number = result.verdict;
