// What `npm test` would do. Only the shell's syntax is read here: the runner gets its arguments, and reads them itself.
import { posix } from 'node:path';
import { type ParseEntry, parse, quote } from 'shell-quote';

const MOST_DEPTH = 8;
/** These only start the command that follows them. */
const LAUNCHERS = ['npx', 'corepack', 'cross-env', 'cross-env-shell', 'env', 'nyc', 'c8', 'exec', 'dlx', 'bunx'];
const PACKAGE_MANAGERS = ['npm', 'yarn', 'pnpm'];
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export interface Word {
  text: string;
  /** The shell would expand it. */
  isGlob?: boolean;
}

/** One command of a script. */
export interface Invocation {
  env: Record<string, string>;
  /** Without its folder and extension: jest for node_modules/jest/bin/jest.js. With no script of its own, node is `node`. */
  program: string;
  nodeFlags: string[];
  args: Word[];
}

export interface TestScript extends Invocation {
  /** The key of the folder that it runs in, which is '.' or starts with '..'. */
  folder: string;
  /** The commands that come before it, such as a build, for a shell. */
  steps: string[];
}

export const shellLine = (words: Word[]): string =>
  words.map(({ text, isGlob }) => (isGlob ? text.replace(/[^\w*?./[\]-]/g, '\\$&') : quote([text]))).join(' ');

function wordOf(entry: ParseEntry): Word | undefined {
  if (typeof entry === 'string') return { text: entry };
  return 'op' in entry && entry.op === 'glob' ? { text: entry.pattern, isGlob: true } : undefined;
}

/** A command's own words end at a pipe or a redirection. `line` has all of it. */
function commandsIn(script: string): { words: Word[]; line: string }[] {
  const groups: ParseEntry[][] = [[]];
  for (const entry of parse(script, () => '')) {
    if (typeof entry !== 'string' && 'op' in entry && ['&&', ';'].includes(entry.op)) groups.push([]);
    else if (typeof entry === 'string' || 'op' in entry) groups.at(-1)?.push(entry);
  }
  return groups
    .filter(({ length }) => length > 0)
    .map((entries) => {
      const words = entries.map(wordOf);
      const end = words.includes(undefined) ? words.indexOf(undefined) : words.length;
      const spell = (word: Word | undefined, at: number): string =>
        word ? shellLine([word]).replace(/^(\w+)\\=/, '$1=') : (entries[at] as { op: string }).op;
      return { words: words.slice(0, end) as Word[], line: words.map(spell).join(' ') };
    });
}

function invocationOf(words: Word[]): Invocation {
  const [env, rest]: [Invocation['env'], Word[]] = [{}, [...words]];
  for (let isLaunched = false; rest[0]; rest.shift()) {
    const { text } = rest[0];
    const [, name, value = ''] = ASSIGNMENT.exec(text) ?? [];
    if (name) env[name] = value;
    else if (LAUNCHERS.includes(text)) isLaunched = true;
    else if (!isLaunched || !text.startsWith('-')) break;
  }
  const [first, ...args] = rest;
  const program = posix.parse(first?.text ?? '').name;
  const at =
    program === 'node'
      ? args.findIndex(({ text }) => /node_modules\/(\.bin\/|.*\/bin\/|[\w-]+\/\w+\.mjs)/.test(text))
      : -1;
  if (at < 0 || ['--import', '--require', '-r', '--loader'].includes(args[at - 1]?.text ?? ''))
    return { env, program, nodeFlags: [], args };
  const nodeFlags = args.slice(0, at).map(({ text }) => text);
  return { env, program: posix.parse(args[at]?.text ?? '').name, nodeFlags, args: args.slice(at + 1) };
}

/** Every command that the script of this name runs, in order, through the scripts that it calls. */
export function commandsOf(
  scripts: Record<string, unknown>,
  name = 'test',
  depth = 0,
): (Invocation & { line: string })[] {
  const own = [`pre${name}`, name].map((each) => scripts[each]).filter((script) => typeof script === 'string');
  return own.flatMap(commandsIn).flatMap(({ words, line }) => {
    const called = invocationOf(words);
    if (!PACKAGE_MANAGERS.includes(called.program) || depth > MOST_DEPTH) return { ...called, line };
    const [target, ...rest] = called.args.filter(
      ({ text }) => !['run', 'run-script', 'exec', '--', '-s', '--silent'].includes(text),
    );
    if (!target) return { ...called, line };
    // yarn and pnpm also start a package's own program.
    const inner = Object.hasOwn(scripts, target.text)
      ? commandsOf(scripts, target.text, depth + 1)
      : [{ ...invocationOf([target]), line }];
    return inner.map((each, at) => ({
      ...each,
      env: { ...called.env, ...each.env },
      args: at === inner.length - 1 ? [...each.args, ...rest] : each.args,
    }));
  });
}

/** The flags `withValue` lose the word after them too, unless an equals sign joins their value to them. */
export function withoutFlags(args: Word[], alone: string[], withValue: string[] = []): Word[] {
  const isFlag = ({ text }: Word): boolean => [...alone, ...withValue].includes(text.split('=')[0] as string);
  return args.filter((word, at) => !isFlag(word) && !withValue.includes(args[at - 1]?.text ?? ''));
}
