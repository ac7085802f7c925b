import type { Argv } from 'yargs';
import { hasCases, knownLimits } from '../../model/problem.ts';
import { REPORT_VERSION } from '../../model/report.ts';
import { findCaseFiles } from '../../problem/cases.ts';
import { loadDefinition } from '../../problem/load-problem.ts';
import { findWorkspace, knownProblemFolders, problemIds } from '../../problem/workspace.ts';
import { visible } from '../../report/plain-text.ts';
import { problemHeading } from '../../report/terminal.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { paint, Screen } from '../screen.ts';

export function addList(cli: Argv): void {
  cli.command(
    'list',
    "List the workspace's problems or, if it has none, those that come with tiltyard",
    (command) => command.options({ json: MACHINE_OPTIONS.json }),
    (args) => {
      const screen = new Screen(args.json);
      const workspace = findWorkspace();
      const own = workspace ? problemIds(workspace) : [];
      const problems = (own.length > 0 ? own : [...knownProblemFolders().values()])
        .map((each) => loadDefinition(each))
        .map((problem) => ({
          ...problem,
          caseCount: hasCases(problem) ? problem.cases.length : findCaseFiles(problem.casesFolder).size,
        }));
      const width = Math.max(...problems.map(({ id }) => id.length));
      screen.print(
        ...problems.map((each) => `${visible(each.id).padEnd(width)}  ${problemHeading(paint, each, each.caseCount)}`),
      );
      screen.json({
        version: REPORT_VERSION,
        problems: problems.map((each) => ({
          id: each.id,
          title: each.title,
          source: each.source,
          limits: knownLimits(each),
          cases: each.caseCount,
        })),
      });
    },
  );
}
