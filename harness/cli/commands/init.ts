import type { Argv } from 'yargs';
import { REPORT_VERSION } from '../../model/report.ts';
import { shellWord, visible } from '../../report/plain-text.ts';
import { initWorkspace } from '../../scaffold/scaffold.ts';
import { shownPath } from '../../system/files.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { paint, Screen } from '../screen.ts';

export function addInit(cli: Argv): void {
  cli.command(
    'init [folder]',
    'Make a workspace for your own problems',
    (command) =>
      command
        .positional('folder', { type: 'string', default: '.', describe: 'Made if it is not there' })
        .options({ json: MACHINE_OPTIONS.json })
        .example('$0 init course', 'A workspace in ./course'),
    (args) => {
      const screen = new Screen(args.json);
      const files = initWorkspace(args.folder).map(({ file, isNew }) => ({ file: shownPath(file), isNew }));
      const enter = shownPath(args.folder) === '.' ? '' : `cd ${shellWord(args.folder)} && `;
      screen.print(
        ...files.map(({ file, isNew }) => `${isNew ? paint.green('made') : paint.dim('kept')}  ${visible(file)}`),
        '',
        visible(`Next: ${enter}tiltyard new my-problem`),
      );
      screen.json({ version: REPORT_VERSION, files });
    },
  );
}
