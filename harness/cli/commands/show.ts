import type { Argv } from 'yargs';
import { SAMPLE_GROUP } from '../../model/problem.ts';
import { REPORT_VERSION } from '../../model/report.ts';
import { readCaseText } from '../../problem/cases.ts';
import { loadProblem } from '../../problem/load-problem.ts';

import { readText } from '../../system/files.ts';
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
      const { id, title, limits, comparison, groups } = problem;
      const statement = problem.statementFile && readText(problem.statementFile);
      const samples = problem.cases
        .filter(({ group }) => group === SAMPLE_GROUP)
        .map(({ name, inputFile, answerFile }) => ({
          name,
          input: readCaseText(inputFile),
          answer: readCaseText(answerFile),
        }));
      screen.print(...statementLines(paint, problem, statement, samples));
      screen.json({ version: REPORT_VERSION, id, title, limits, comparison, groups, statement, samples });
    },
  );
}
