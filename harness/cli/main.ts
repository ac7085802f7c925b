import yargs from 'yargs';
import { InputError } from '../model/errors.ts';
import { VERSION } from '../system/installation.ts';
import { addBundle } from './commands/bundle.ts';
import { addDoctor } from './commands/doctor.ts';
import { addExport } from './commands/export.ts';
import { addGenerate } from './commands/generate.ts';
import { addGrade } from './commands/grade.ts';
import { addHarden } from './commands/harden.ts';
import { addInit } from './commands/init.ts';
import { addKit } from './commands/kit.ts';
import { addList } from './commands/list.ts';
import { addListen } from './commands/listen.ts';
import { addNew } from './commands/new.ts';
import { addRun } from './commands/run.ts';
import { addShow } from './commands/show.ts';
import { addStress } from './commands/stress.ts';
import { addTry } from './commands/try.ts';
import { addVerify } from './commands/verify.ts';
import { addWorker } from './commands/worker.ts';
import { addCompletion } from './completion.ts';
import { exitWith } from './exit.ts';

// A reader such as `head` may leave early; the run and its report go on.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.on('uncaughtException', exitWith);

const cli = yargs(process.argv.slice(2))
  .scriptName('tiltyard')
  .locale('en')
  .usage('$0 <command>\n\nJudge solutions to programming problems.')
  .parserConfiguration({ 'parse-positional-numbers': false, 'dot-notation': false })
  .example('$0 run knight-moves mine.ts', 'Judge a solution')
  .example('$0 stress camelot mine.ts', 'Find the smallest input that breaks it')
  .example('$0 grade camelot submissions.zip', 'Grade a class')
  .version(VERSION)
  .alias('help', 'h')
  .wrap(Math.min(110, process.stdout.columns || 110))
  .demandCommand(1, 'Name a command.')
  .recommendCommands()
  .strict()
  .fail((message, error) => {
    throw message ? new InputError(message, 'See "tiltyard --help", or "tiltyard <command> --help".') : error;
  });

// yargs lays out a command's help on every run, in case its handler should ask for it. None does, and it takes 40 ms.
Object(cli).getInternalMethods().getUsageInstance().cacheHelpMessage = (): void => {};

const commands = [
  addRun,
  addTry,
  addStress,
  addHarden,
  addListen,
  addBundle,
  addGrade,
  addWorker,
  addVerify,
  addGenerate,
  addInit,
  addNew,
  addKit,
  addExport,
  addList,
  addShow,
  addDoctor,
];
for (const add of [...commands, addCompletion]) add(cli);

// yargs throws for wrong usage before it has a promise to reject.
Promise.resolve()
  .then(() => cli.parseAsync())
  .catch(exitWith);
