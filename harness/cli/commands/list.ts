import { hasCases, knownLimits } from '../../model/problem.ts';
import { findCaseFiles } from '../../problem/layout/find-cases.ts';
import { loadDefinition } from '../../problem/load-problem.ts';
import { findWorkspace, knownProblemFolders, problemIds } from '../../problem/workspace.ts';
import { visible } from '../../report/plain-text.ts';
import { problemHeading } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { paint } from '../screen.ts';

export const listCommand = defineCommand(
  'list',
  "List the workspace's problems or, if it has none, those that come with tiltyard",
  (command) => command.options({ json: MACHINE_OPTIONS.json }),
  (_, screen) => {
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
      problems: problems.map((each) => ({
        id: each.id,
        title: each.title,
        source: each.origin.credit,
        limits: knownLimits(each),
        cases: each.caseCount,
        testFiles: each.kind.type === 'tests' ? Object.keys(each.kind.files.tests) : undefined,
      })),
    });
  },
);
