import { once } from 'node:events';
import { resolve } from 'node:path';
import type { Task } from '../../companion/task.ts';
import { Languages } from '../../compile/languages/table.ts';
import { RANGES } from '../../core/options.ts';
import { InputError } from '../../model/errors.ts';
import { clip, plural } from '../../model/text.ts';
import { readLanguageChanges } from '../../problem/settings.ts';
import { findWorkspace } from '../../problem/workspace.ts';
import { visible } from '../../report/plain-text.ts';
import { indent, mark } from '../../report/terminal.ts';
import { isFile, shownPath } from '../../system/files.ts';
import { defineCommand } from '../command.ts';
import { EXIT, interruption } from '../exit.ts';
import { numberOption, SINGLE } from '../options.ts';
import { commandLine } from '../reporting.ts';
import { paint, warn } from '../screen.ts';

export const listenCommand = defineCommand(
  'listen',
  'Take problems from the Competitive Companion browser extension',
  (command) =>
    command
      .options({
        out: { ...SINGLE, describe: "Where to make the problems' folders [default: here]" },
        template: { ...SINGLE, describe: 'What a solution starts as [default: template.* here or above]' },
        port: numberOption('port', "[default: the first of the extension's that is free]", RANGES.port),
        once: { type: 'boolean', describe: 'End after one problem or contest' },
      })
      .example('tiltyard listen', "Then click the extension's button on a problem or a contest"),
  async (args, screen) => {
    const [{ serve }, { storeTask }, { Template }] = await Promise.all([
      import('../../companion/server.ts'),
      import('../../companion/store.ts'),
      import('../../companion/template.ts'),
    ]);
    const root = resolve(args.out ?? '.');
    if (isFile(root)) throw new InputError('bad-usage', `${args.out} is a file.`, 'Give --out a folder.');
    const template = new Template(args.template, root, new Languages(readLanguageChanges(findWorkspace(root))));
    const [finished, arrived] = [new AbortController(), new Map<string, number>()];
    const onTask = async (task: Task): Promise<void> => {
      const { solution, isNew, notes } = await storeTask(task, root, template);
      const hasCases = !task.interactive && task.tests.length > 0;
      const what = isNew ? plural(task.tests.length, 'sample') : 'here already, and left as it is';
      screen.print(
        `${mark(paint, true)} ${visible(clip(task.name, 80))}  ${paint.dim(what)}`,
        ...indent([
          ...notes.map((note) => paint.yellow(visible(clip(note, 300)))),
          visible(commandLine(hasCases ? 'run' : 'try', shownPath(solution))),
        ]),
      );
      const { id = '', size = 1 } = task.batch ?? {};
      arrived.set(id, (arrived.get(id) ?? 0) + 1);
      if (args.once && Number(arrived.get(id)) >= size) finished.abort();
    };
    const ending = AbortSignal.any([interruption(), finished.signal]);
    const server = await serve(args.port, {
      onTask,
      onRefusal: (reason) => warn(`Refused a request. ${visible(reason)}`),
    });
    screen.print(
      `Listening on http://127.0.0.1:${server.port}. Click Competitive Companion's button on a problem or a contest.`,
      paint.dim(
        `Solutions start as ${template.isBuiltIn ? 'plain TypeScript; for your own, add a template.ts' : visible(shownPath(template.path))}. Ctrl-C ends this.`,
      ),
    );
    if (!ending.aborted) await once(ending, 'abort');
    server.close();
    process.exitCode = finished.signal.aborted ? EXIT.ok : EXIT.interrupted;
  },
);
