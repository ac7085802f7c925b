import yargs from 'yargs';
import { InputError } from '../model/errors.ts';
import { VERSION } from '../system/installation.ts';
import { addCompletion } from './completion.ts';
import { exitWith } from './exit.ts';
import { watchOutput } from './watch-output.ts';

watchOutput();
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

const COMMANDS = {
  run: async () => (await import('./commands/run.ts')).addRun,
  try: async () => (await import('./commands/try.ts')).addTry,
  stress: async () => (await import('./commands/stress.ts')).addStress,
  harden: async () => (await import('./commands/harden.ts')).addHarden,
  listen: async () => (await import('./commands/listen.ts')).addListen,
  bundle: async () => (await import('./commands/bundle.ts')).addBundle,
  grade: async () => (await import('./commands/grade.ts')).addGrade,
  worker: async () => (await import('./commands/worker.ts')).addWorker,
  verify: async () => (await import('./commands/verify.ts')).addVerify,
  generate: async () => (await import('./commands/generate.ts')).addGenerate,
  init: async () => (await import('./commands/init.ts')).addInit,
  new: async () => (await import('./commands/new.ts')).addNew,
  kit: async () => (await import('./commands/kit.ts')).addKit,
  export: async () => (await import('./commands/export.ts')).addExport,
  list: async () => (await import('./commands/list.ts')).addList,
  show: async () => (await import('./commands/show.ts')).addShow,
  doctor: async () => (await import('./commands/doctor.ts')).addDoctor,
};

/** Loading the others would add a tenth to a short command. */
async function main(): Promise<void> {
  const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) (await load())(cli);
  addCompletion(cli);
  await cli.parseAsync();
}

main().catch(exitWith);
