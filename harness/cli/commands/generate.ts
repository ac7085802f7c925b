import { generate } from '../../core/commands/generate.ts';
import type { Generation } from '../../model/report.ts';
import { plural } from '../../model/text.ts';
import { visible } from '../../report/plain-text.ts';
import { atMost, indent, mark } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { MACHINE_OPTIONS, PACKAGE_OPTION } from '../options.ts';
import { startHarness } from '../preparing.ts';
import { paint } from '../screen.ts';

function generationLines(
  { problem, generated, handWritten, changes, notices = [] }: Generation,
  isCheck: boolean,
): string[] {
  const counts = `${plural(generated, 'generated case')}, ${handWritten} hand-written`;
  const files = plural(changes.length, 'file');
  const outcome = changes.length === 0 ? 'up to date' : isCheck ? `${files} not current` : `${files} updated`;
  const details = isCheck
    ? atMost(changes.map(({ file, state }) => `${file} is ${state}`))
    : changes
        .filter(({ keptAs }) => keptAs)
        .map(({ file, keptAs }) => `${file} had been edited; that version is now ${keptAs}`);
  if (isCheck && changes.length > 0) details.push(`Run "tiltyard generate ${problem}".`);
  details.push(...notices.map((notice) => `Note: ${notice}`));
  const sign = mark(paint, !isCheck || changes.length === 0);
  return [`${sign} ${visible(problem)}  ${counts}: ${outcome}`, ...indent(details.map(visible))];
}

export const generateCommand = defineCommand(
  'generate [problem...]',
  'Write the test cases, or check that they are current',
  (command) =>
    command
      .positional('problem', { type: 'string', array: true, describe: 'Ids or folders [default: all]' })
      .options({
        check: { type: 'boolean', default: false, describe: 'Write nothing; fail if anything differs' },
        package: PACKAGE_OPTION,
        ...MACHINE_OPTIONS,
      })
      .example('tiltyard generate camelot', "Write one problem's cases")
      .example('tiltyard generate --check', 'Fail if any stored case has drifted'),
  async (args, screen) => {
    const generating = generate(await startHarness(args), args.problem ?? [], {
      check: args.check,
      packages: args.package,
      onPrepared: ({ id }) => screen.progress(`Generating ${id}…`),
      onEvent: ({ generation }) => screen.print(...generationLines(generation, args.check)),
    });
    const report = await generating.finally(() => screen.print());
    screen.json(report);
    if (args.check && report.problems.some(({ changes }) => changes.length > 0)) process.exitCode = EXIT.badInput;
  },
);
