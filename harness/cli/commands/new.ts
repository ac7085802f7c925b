import { join } from 'node:path';
import { generate } from '../../core/commands/generate.ts';
import { plural } from '../../model/text.ts';
import { loadDefinition } from '../../problem/load-problem.ts';
import { findWorkspace } from '../../problem/workspace.ts';
import { visible } from '../../report/plain-text.ts';
import { atMost } from '../../report/terminal.ts';
import { KINDS, type ScaffoldKind } from '../../scaffold/kinds.ts';
import { newProblem } from '../../scaffold/scaffold.ts';
import { isInside, shownPath } from '../../system/files.ts';
import { defineCommand } from '../command.ts';
import { MACHINE_OPTIONS, SINGLE } from '../options.ts';
import { startHarness } from '../preparing.ts';
import { paint } from '../screen.ts';

export const newCommand = defineCommand(
  'new <id>',
  'Start a problem from a small working one',
  (command) =>
    command
      .positional('id', { type: 'string', demandOption: true, describe: 'The name of its folders' })
      .options({
        kind: {
          ...SINGLE,
          choices: Object.keys(KINDS) as ScaffoldKind[],
          conflicts: 'from',
          describe: 'How solutions are run (default: stdin)',
        },
        from: { ...SINGLE, describe: 'A problem to copy instead' },
        ...MACHINE_OPTIONS,
      })
      .example('tiltyard new two-sum', 'A problem that passes verify as it stands')
      .example('tiltyard new pairs --kind function', 'One whose cases call a function')
      .example('tiltyard new camelot --from camelot', 'Your own copy of a shipped problem'),
  async (args, screen) => {
    const workspace = findWorkspace() ?? '.';
    const harness = await startHarness(args);
    const start = { kind: args.kind as ScaffoldKind | undefined, from: args.from };
    const { files: paths, generated } = await newProblem(
      workspace,
      args.id,
      start,
      async (problem) => (await generate(harness, [problem], {})).problems[0]?.generated ?? 0,
    );
    const files = paths.map(shownPath);
    const problem = loadDefinition(join(workspace, 'problems', args.id));
    const made = [
      ...(args.from ? atMost(files) : files.filter((file) => !isInside(problem.casesFolder, file))),
      ...(generated > 0 ? [`${shownPath(problem.casesFolder)} (${plural(generated, 'case')})`] : []),
    ];
    screen.print(
      ...made.map((file) => `${paint.green('made')}  ${visible(file)}`),
      '',
      `Next: edit it, then ${generated > 0 ? `tiltyard generate ${args.id} && ` : ''}tiltyard verify ${args.id}`,
    );
    screen.json({ problem: args.id, files });
  },
);
