import { Languages } from '../../compile/languages/table.ts';
import { Harness } from '../../core/harness.ts';
import { diagnose } from '../../judge/doctor.ts';
import { visible } from '../../report/plain-text.ts';
import { mark } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { MACHINE_OPTIONS } from '../options.ts';
import { paint } from '../screen.ts';

export const doctorCommand = defineCommand(
  'doctor',
  'Say what this machine gives, what it lacks and how to get it',
  (command) => command.options({ json: MACHINE_OPTIONS.json, sandbox: MACHINE_OPTIONS.sandbox }),
  async (args, screen) => {
    const harness = await Harness.open({ sandbox: args.sandbox });
    const diagnosis = await harness.call({}, ({ machine }) => diagnose(machine, new Languages(harness.languages)));
    screen.print(
      paint.bold(diagnosis.system),
      ...diagnosis.abilities.map(
        ({ name, available, detail }) => `${mark(paint, available)} ${name}: ${visible(detail)}.`,
      ),
    );
    screen.json(diagnosis);
    if (!diagnosis.canJudge) process.exitCode = EXIT.judgeFailed;
  },
);
