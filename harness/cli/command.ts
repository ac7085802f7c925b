import type { ArgumentsCamelCase, Argv } from 'yargs';
import { Screen } from './screen.ts';

export interface Command {
  /** As one of the parser's commands. */
  addTo(parser: Argv): void;
  /** As all that the parser does, for the words after the command's name. */
  makeDefaultOf(parser: Argv): void;
}

/** `usage` is the command's name and then its arguments. Its screen heeds --json. */
export function defineCommand<Args>(
  usage: string,
  summary: string,
  declare: (command: Argv) => Argv<Args>,
  handle: (args: ArgumentsCamelCase<Args>, screen: Screen) => void | Promise<void>,
): Command {
  const [name, ...parameters] = usage.split(' ');
  const handler = (args: ArgumentsCamelCase<Args>): void | Promise<void> =>
    handle(args, new Screen(args.json === true));
  return {
    addTo: (parser) => parser.command(usage, summary, declare, handler),
    makeDefaultOf: (parser) =>
      parser.scriptName(`tiltyard ${name}`).usage(['$0', ...parameters].join(' '), summary, declare, handler),
  };
}
