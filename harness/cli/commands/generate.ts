import type { Argv } from 'yargs';
import { type Generation, generateCases } from '../../generate/generate.ts';
import { REPORT_VERSION } from '../../model/report.ts';
import { plural } from '../../model/text.ts';
import { loadDefinitions } from '../../problem/definition.ts';
import { visible } from '../../report/plain-text.ts';
import { atMost, indent, mark } from '../../report/terminal.ts';
import { EXIT } from '../exit.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { startMachine } from '../preparing.ts';
import { paint, Screen } from '../screen.ts';

function generationLines({ problem, generated, handWritten, changes }: Generation, isCheck: boolean): string[] {
  const counts = `${plural(generated, 'generated case')}, ${handWritten} hand-written`;
  const files = plural(changes.length, 'file');
  const outcome = changes.length === 0 ? 'up to date' : isCheck ? `${files} not current` : `${files} updated`;
  const details = isCheck
    ? atMost(changes.map(({ file, state }) => `${file} is ${state}`))
    : changes
        .filter(({ keptAs }) => keptAs)
        .map(({ file, keptAs }) => `${file} had been edited; that version is now ${keptAs}`);
  if (isCheck && changes.length > 0) details.push(`Run "tiltyard generate ${problem}".`);
  const sign = mark(paint, !isCheck || changes.length === 0);
  return [`${sign} ${visible(problem)}  ${counts}: ${outcome}`, ...indent(details.map(visible))];
}

export function addGenerate(cli: Argv): void {
  cli.command(
    'generate [problem...]',
    'Write the test cases, or check that they are current',
    (command) =>
      command
        .positional('problem', { type: 'string', array: true, describe: 'Ids or folders [default: all]' })
        .options({
          check: { type: 'boolean', default: false, describe: 'Write nothing; fail if anything differs' },
          ...MACHINE_OPTIONS,
        })
        .example('$0 generate camelot', "Write one problem's cases")
        .example('$0 generate --check', 'Fail if any stored case has drifted'),
    async (args) => {
      const screen = new Screen(args.json);
      const definitions = loadDefinitions(args.problem);
      const machine = await startMachine(args);
      const problems: Generation[] = [];
      for (const definition of definitions) {
        screen.progress(`Generating ${definition.id}…`);
        const generation = await generateCases(machine, definition, args.check).finally(() => screen.print());
        problems.push(generation);
        screen.print(...generationLines(generation, args.check));
      }
      screen.json({ version: REPORT_VERSION, command: 'generate', problems });
      if (args.check && problems.some(({ changes }) => changes.length > 0)) process.exitCode = EXIT.badInput;
    },
  );
}
