import type { ArgumentsCamelCase, Argv } from 'yargs';
import { Screen } from './screen.ts';

/** Gives what adds the command to the command line. Its screen heeds --json. */
export function defineCommand<Args>(
  usage: string,
  summary: string,
  declare: (command: Argv) => Argv<Args>,
  handle: (args: ArgumentsCamelCase<Args>, screen: Screen) => void | Promise<void>,
): (cli: Argv) => void {
  return (cli) => cli.command(usage, summary, declare, (args) => handle(args, new Screen(args.json === true)));
}
