/** As one line. An argument that is empty, or holds a space or a quote, is in quotes, so each can be told apart. */
export function argumentsLine(args: string[]): string {
  return args.map((each) => (/^[^\s"'\\]+$/.test(each) ? each : JSON.stringify(each))).join(' ');
}
