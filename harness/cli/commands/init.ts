import { shellWord } from '../../model/text.ts';
import { visible } from '../../report/plain-text.ts';
import { initWorkspace } from '../../scaffold/scaffold.ts';
import { shownPath } from '../../system/files.ts';
import { defineCommand } from '../command.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { paint } from '../screen.ts';

export const initCommand = defineCommand(
  'init [folder]',
  'Make a workspace for your own problems',
  (command) =>
    command
      .positional('folder', { type: 'string', default: '.', describe: 'Made if it is not there' })
      .options({ json: MACHINE_OPTIONS.json })
      .example('tiltyard init course', 'A workspace in ./course'),
  (args, screen) => {
    const files = initWorkspace(args.folder).map(({ file, isNew }) => ({ file: shownPath(file), isNew }));
    const enter = shownPath(args.folder) === '.' ? '' : `cd ${shellWord(args.folder)} && `;
    screen.print(
      ...files.map(({ file, isNew }) => `${isNew ? paint.green('made') : paint.dim('kept')}  ${visible(file)}`),
      '',
      visible(`Next: ${enter}tiltyard new my-problem`),
    );
    screen.json({ files });
  },
);
