import { bundleOwnSolution } from '../../core/commands/own-solution.ts';
import { RANGES } from '../../core/options.ts';
import { diagnosticLines } from '../../report/evidence.ts';
import { visible } from '../../report/plain-text.ts';
import { indent, mark } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { INCLUDE_OPTION, JUDGING_OPTIONS, numberOption, overridesOf, PACKAGE_OPTION } from '../options.ts';
import { openForCommand } from '../preparing.ts';
import { Relay } from '../relay.ts';
import { paintErrors as paint, warn } from '../screen.ts';

export const bundleCommand = defineCommand(
  'bundle <solution>',
  'Print a solution and all that it uses as one file to submit',
  (command) =>
    command
      .positional('solution', { type: 'string', demandOption: true, describe: 'A file or folder' })
      .options({
        node: numberOption('node', "The judge's version of Node, if it is older than yours", RANGES.nodeVersion),
        include: INCLUDE_OPTION,
        package: PACKAGE_OPTION,
        typecheck: JUDGING_OPTIONS.typecheck,
      })
      .example('tiltyard bundle main.ts > submit.js', 'Plain JavaScript, with your library in it'),
  async (args) => {
    const harness = await openForCommand({});
    const { include, typecheck, node: nodeVersion } = args;
    const bundle = await bundleOwnSolution(harness, args.solution, {
      ...overridesOf(args),
      include,
      typecheck,
      nodeVersion,
    });
    if (Array.isArray(bundle)) {
      const heading = `${mark(paint, false)} ${paint.red.bold('CE')}  ${visible(args.solution)}`;
      process.stderr.write(
        `${[heading, ...indent(bundle.flatMap((each) => diagnosticLines(paint, each)))].join('\n')}\n`,
      );
      process.exitCode = EXIT.solutionFailed;
      return;
    }
    for (const note of bundle.notes ?? []) warn(`Note: ${visible(note)}`);
    // Through a pipe it may be on its way to the clipboard, where an escaped character would change the program.
    if (process.stdout.isTTY) new Relay(process.stdout).write(Buffer.from(bundle.text));
    else process.stdout.write(bundle.text);
  },
);
