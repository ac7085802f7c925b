import type { ArgumentsCamelCase, Argv, InferredOptionTypes } from 'yargs';
import { readSolution } from '../../compile/read-solution.ts';
import { Machine } from '../../judge/machine.ts';
import { runSolutions } from '../../judge/run.ts';
import { InputError } from '../../model/errors.ts';
import type { JudgeEvent } from '../../model/events.ts';
import type { Problem } from '../../model/problem.ts';
import type { Report } from '../../model/report.ts';
import { chooseCases } from '../../problem/cases.ts';
import { loadProblem } from '../../problem/load-problem.ts';
import { counterexampleLines } from '../../report/counterexample.ts';
import type { PageContext } from '../../report/formats.ts';
import { visible } from '../../report/plain-text.ts';
import { decidingCase, indent, problemHeading } from '../../report/terminal.ts';
import { shrinkCase } from '../../stress/shrink-case.ts';
import { EXIT } from '../exit.ts';
import {
  FAIL_FAST_OPTION,
  INCLUDE_OPTION,
  JUDGING_OPTIONS,
  overridesOf,
  PROBLEM_ARGUMENT,
  REPEATABLE,
  SHRINK_TIME_OPTION,
} from '../options.ts';
import { prepare, startMachine } from '../preparing.ts';
import { finishReport, reportFolder, showJudgeEvent } from '../reporting.ts';
import { paint, Screen } from '../screen.ts';
import { watch } from '../watch.ts';

async function shrinkFailures(
  screen: Screen,
  machine: Machine,
  problem: Problem,
  report: Report,
  args: { include?: string[]; shrinkTime?: number },
): Promise<void> {
  for (const result of report.results) {
    const failed = problem.cases.find(({ name }) => name === decidingCase(result)?.name);
    if (!failed || result.verdict === 'JE' || machine.signal?.aborted) continue;
    const source = readSolution(result.solution, problem, args.include);
    const onProgress = (best: string): void => screen.progress(`Shrinking ${failed.name}: ${best.length} bytes`);
    const found = await shrinkCase(machine, problem, source, failed, { seconds: args.shrinkTime, onProgress });
    const lines = found
      ? counterexampleLines(paint, found)
      : ['It does not fail against the reference. Run "tiltyard verify".'];
    screen.print(paint.bold(visible(`${result.solution} on ${failed.name}`)), '', ...indent(lines), '');
    result.counterexample = found;
  }
  report.interrupted = machine.signal?.aborted || undefined;
}

const OPTIONS = {
  case: { ...REPEATABLE, describe: 'Only this case, group or pattern with *; repeatable' },
  include: INCLUDE_OPTION,
  'fail-fast': FAIL_FAST_OPTION,
  watch: { type: 'boolean', conflicts: 'json', describe: 'Judge again on every save, failing cases first' },
  shrink: { type: 'boolean', describe: "Shrink each solution's first failing case" },
  'shrink-time': SHRINK_TIME_OPTION,
  ...JUDGING_OPTIONS,
} as const;

type Args = ArgumentsCamelCase<InferredOptionTypes<typeof OPTIONS>> & { problem: string; solution: string[] };

function problemOf(args: Args): Problem {
  const problem = loadProblem(args.problem, overridesOf(args));
  if (!args.shrink || problem.programs.reference) return problem;
  const fix = 'Add reference.ts to the problem, or use "tiltyard stress" with --against.';
  throw new InputError('--shrink needs a reference solver, to answer the smaller inputs.', fix);
}

/** `failedBefore` are judged first, and the first of them to fail again is shown at once. */
async function judgeOnce(
  screen: Screen,
  machine: Machine,
  problem: Problem,
  args: Args,
  failedBefore: string[] = [],
): Promise<Report> {
  const listing = { reference: args.problem, nameWidth: Math.max(...args.solution.map(({ length }) => length)) };
  screen.print(problemHeading(paint, problem, chooseCases(problem, args.case).length));
  let isAwaited = true;
  const onEvent = (event: JudgeEvent): void => {
    if (
      event.type === 'case' &&
      isAwaited &&
      failedBefore.includes(event.result.name) &&
      event.result.verdict !== 'AC'
    ) {
      isAwaited = false;
      screen.print(paint.dim(`${visible(event.result.name)} still fails: ${event.result.verdict}`));
    }
    if (!args.watch || !machine.signal?.aborted) showJudgeEvent(screen, event, args, listing);
  };
  const { include, typecheck, failFast } = args;
  const report = await runSolutions(machine, problem, args.solution, {
    cases: args.case,
    first: failedBefore,
    include,
    typecheck,
    failFast,
    onEvent,
  });
  if (args.shrink) await shrinkFailures(screen, machine, problem, report, args);
  return report;
}

function contextOf(problem: Problem, args: Args): PageContext {
  return { title: problem.title, sourcesOf: ({ solution }) => readSolution(solution, problem, args.include).files };
}

async function judgeOnSave(
  screen: Screen,
  { sandbox, signal }: Machine,
  problem: Problem,
  folder: string,
  args: Args,
): Promise<void> {
  const readAll = (): unknown => args.solution.map((path) => readSolution(path, problem, args.include));
  let failed: string[] = [];
  const round = async (outdated: AbortSignal): Promise<void> => {
    const current = await prepare(new Machine(sandbox, { signal }), problemOf(args));
    const report = await judgeOnce(
      screen,
      new Machine(sandbox, { jobs: args.jobs, signal: outdated }),
      current,
      args,
      failed,
    );
    if (outdated.aborted) return;
    const cases = report.results.flatMap((result) => result.cases);
    // A compile error says nothing about which cases fail.
    if (cases.length > 0) failed = cases.filter(({ verdict }) => verdict !== 'AC').map(({ name }) => name);
    finishReport(screen, report, folder, args, contextOf(current, args));
    screen.print(paint.dim('Watching for changes. Ctrl-C ends it.'), '');
  };
  readAll();
  await watch(readAll, round, signal as AbortSignal);
  screen.print();
  process.exitCode = EXIT.interrupted;
}

export function addRun(cli: Argv): void {
  cli.command(
    'run <problem> <solution...>',
    'Judge solutions',
    (command) =>
      command
        .positional('problem', PROBLEM_ARGUMENT)
        .positional('solution', { type: 'string', array: true, demandOption: true, describe: 'Files or folders' })
        .options(OPTIONS)
        .example('$0 run knight-moves mine.ts', 'Judge one solution')
        .example('$0 run camelot mine.ts --case sample', 'Only the samples')
        .example('$0 run ./cases mine.ts --tolerance 1e-9', 'A folder of NAME.in and NAME.out'),
    async (args) => {
      const screen = new Screen(args.json);
      const problem = problemOf(args);
      const folder = reportFolder(args);
      const machine = await startMachine(args);
      if (args.watch) return judgeOnSave(screen, machine, problem, folder, args);
      finishReport(
        screen,
        await judgeOnce(screen, machine, await prepare(machine, problem), args),
        folder,
        args,
        contextOf(problem, args),
      );
    },
  );
}
