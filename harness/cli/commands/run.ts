import type { Argv } from 'yargs';
import { runSolutions } from '../../judge/run.ts';
import { chooseCases } from '../../problem/cases.ts';
import { loadProblem } from '../../problem/load-problem.ts';
import { problemHeading } from '../../report/terminal.ts';
import { JUDGING_OPTIONS, overridesOf, REPEATABLE } from '../options.ts';
import { paint, Screen } from '../screen.ts';
import { finishReport, reportFolder, showJudgeEvent, startMachine } from '../session.ts';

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
          include: { ...REPEATABLE, describe: 'A file or folder that solutions may import; repeatable' },
          ...JUDGING_OPTIONS,
        })
        .example('$0 run knight-moves mine.ts', 'Judge one solution')
        .example('$0 run camelot mine.ts --case sample', 'Only the samples')
        .example('$0 run ./cases mine.ts --tolerance 1e-9', 'A folder of NAME.in and NAME.out'),
    async (args) => {
      const screen = new Screen(args.json);
      const problem = loadProblem(args.problem, overridesOf(args));
      const heading = problemHeading(paint, problem, chooseCases(problem, args.case).length);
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
      finishReport(screen, report, folder, args);
    },
  );
}
