import type { Argv } from 'yargs';
import { readSolution } from '../../compile/read-solution.ts';
import type { Machine } from '../../judge/machine.ts';
import { runSolutions } from '../../judge/run.ts';
import { InputError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import type { Report } from '../../model/report.ts';
import { chooseCases } from '../../problem/cases.ts';
import { loadProblem } from '../../problem/load-problem.ts';
import { counterexampleLines } from '../../report/counterexample.ts';
import { visible } from '../../report/plain-text.ts';
import { decidingCase, indent, problemHeading } from '../../report/terminal.ts';
import { shrinkCase } from '../../stress/shrink-case.ts';
import {
  FAIL_FAST_OPTION,
  INCLUDE_OPTION,
  JUDGING_OPTIONS,
  overridesOf,
  REPEATABLE,
  SHRINK_TIME_OPTION,
} from '../options.ts';
import { paint, Screen } from '../screen.ts';
import { finishReport, reportFolder, showJudgeEvent, startMachine } from '../session.ts';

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

export function addRun(cli: Argv): void {
  cli.command(
    'run <problem> <solution...>',
    'Judge solutions',
    (command) =>
      command
        .positional('problem', {
          type: 'string',
          demandOption: true,
          describe: 'An id, a problem folder or a folder of cases',
        })
        .positional('solution', { type: 'string', array: true, demandOption: true, describe: 'Files or folders' })
        .options({
          case: { ...REPEATABLE, describe: 'Only this case, group or pattern with *; repeatable' },
          include: INCLUDE_OPTION,
          'fail-fast': FAIL_FAST_OPTION,
          shrink: { type: 'boolean', describe: "Shrink each solution's first failing case" },
          'shrink-time': SHRINK_TIME_OPTION,
          ...JUDGING_OPTIONS,
        })
        .example('$0 run knight-moves mine.ts', 'Judge one solution')
        .example('$0 run camelot mine.ts --case sample', 'Only the samples')
        .example('$0 run ./cases mine.ts --tolerance 1e-9', 'A folder of NAME.in and NAME.out'),
    async (args) => {
      const screen = new Screen(args.json);
      const problem = loadProblem(args.problem, overridesOf(args));
      const heading = problemHeading(paint, problem, chooseCases(problem, args.case).length);
      if (args.shrink && !problem.programs.reference) {
        throw new InputError(
          '--shrink needs a reference solver, to answer the smaller inputs.',
          'Add reference.ts to the problem, or use "tiltyard stress" with --against.',
        );
      }
      const folder = reportFolder(args);
      const machine = await startMachine(args);
      const listing = { reference: args.problem, nameWidth: Math.max(...args.solution.map(({ length }) => length)) };
      screen.print(heading);
      const report = await runSolutions(machine, problem, args.solution, {
        cases: args.case,
        include: args.include,
        typecheck: args.typecheck,
        failFast: args.failFast,
        onEvent: (event) => showJudgeEvent(screen, event, args, listing),
      });
      if (args.shrink) await shrinkFailures(screen, machine, problem, report, args);
      finishReport(screen, report, folder, args, {
        title: problem.title,
        sourcesOf: ({ solution }) => readSolution(solution, problem, args.include).files,
      });
    },
  );
}
