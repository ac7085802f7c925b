import type { Argv } from 'yargs';
import { openMachine, requireConfinement } from '../../judge/machine.ts';
import { visible } from '../../report/plain-text.ts';
import { EXIT, interruption } from '../exit.ts';
import { MACHINE_OPTIONS, QUEUE_OPTION } from '../options.ts';
import { noteShortfall } from '../preparing.ts';
import { Screen } from '../screen.ts';

export function addWorker(cli: Argv): void {
  const { jobs, sandbox, unconfined } = MACHINE_OPTIONS;
  cli.command(
    'worker',
    'Judge for "grade --queue", on any number of machines',
    (command) =>
      command
        .options({ queue: { ...QUEUE_OPTION, demandOption: true }, jobs, sandbox, unconfined })
        .example('$0 worker --queue redis://judge-host:6379', 'Judge until Ctrl-C'),
    async (args) => {
      const machine = await openMachine({ ...args, signal: interruption() });
      requireConfinement(machine, args.unconfined);
      noteShortfall(machine);
      const screen = new Screen();
      const { serveQueue } = await import('../../queue/worker.ts');
      await serveQueue(machine, args.queue as string, (line) => screen.print(visible(line)));
      process.exit(EXIT.ok);
    },
  );
}
