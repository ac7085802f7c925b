import type { Argv } from 'yargs';
import { knownLimits } from '../../model/problem.ts';
import { REPORT_VERSION } from '../../model/report.ts';
import { formatOf, loadProblem } from '../../problem/load-problem.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { paint, Screen } from '../screen.ts';

export function addShow(cli: Argv): void {
  cli.command(
    'show <problem>',
    "Show a problem's statement, samples, limits and groups",
    (command) =>
      command
        .positional('problem', { type: 'string', demandOption: true, describe: 'An id or a folder' })
        .options({ json: MACHINE_OPTIONS.json }),
    async (args) => {
      // Loading the Markdown parser would slow every other command.
      const { statementLines } = await import('../../report/statement.ts');
      const screen = new Screen(args.json);
      const problem = loadProblem(args.problem);
      const { id, title, comparison, groups, notices } = problem;
      const limits = knownLimits(problem);
      const [statement, samples] = [formatOf(problem).statement(problem), formatOf(problem).samples(problem)];
      screen.print(...statementLines(paint, problem, statement, samples));
      screen.json({ version: REPORT_VERSION, id, title, limits, comparison, groups, statement, samples, notices });
    },
  );
}
