import { exportProblem } from '../../export/export.ts';
import { type Form, KATTIS_VERSIONS } from '../../export/package-config.ts';
import { withCases } from '../../problem/load-problem.ts';
import { visible } from '../../report/plain-text.ts';
import { indent, mark } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import { MACHINE_OPTIONS, PACKAGE_OPTION, SINGLE } from '../options.ts';
import { startHarness } from '../preparing.ts';
import { commandLine, reportFolder } from '../reporting.ts';
import { paint } from '../screen.ts';

export const exportCommand = defineCommand(
  'export <problem>',
  'Write a problem as a Kattis package',
  (command) =>
    command
      .positional('problem', { type: 'string', demandOption: true, describe: 'An id or a folder' })
      .options({
        out: { ...SINGLE, describe: "The folder to put the package's folder in [default: reports]" },
        'kattis-version': {
          ...SINGLE,
          choices: KATTIS_VERSIONS,
          describe: 'The version of the format [default: 2025-09]',
        },
        'pass-fail': { type: 'boolean', describe: 'Write it without scores' },
        package: PACKAGE_OPTION,
        ...MACHINE_OPTIONS,
      })
      .example('tiltyard export camelot --out packages', 'Makes packages/camelot'),
  async (args, screen) => {
    const harness = await startHarness(args);
    const problem = withCases(await harness.prepare(args.problem, { packages: args.package }));
    const form = { version: args.kattisVersion ?? '2025-09', isPassFail: args.passFail ?? false } as Form;
    const { folder, notes } = await harness.call({}, (judge) =>
      exportProblem(judge, problem, reportFolder(args), form),
    );
    screen.print(
      `${mark(paint, true)} ${visible(folder)}`,
      ...indent([...notes, `Check it: ${commandLine('verify', folder)}`].map(visible)),
    );
    screen.json({ command: 'export', problem: problem.id, folder, notes });
  },
);
