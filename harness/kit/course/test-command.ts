// The one script of a kit's package.json. It is put together afresh, since a teacher's scripts may hold anything.
import type { Suite } from '../../course/suite.ts';
import { commandsOf, type Invocation, shellLine, type Word } from '../../course/test-script.ts';
import { matcherOf } from '../../problem/course-files.ts';
import { isCredentialName } from './credentials.ts';
import type { IsHidden } from './hidden-names.ts';

/** How each is started where the course has no script for it. */
const STARTS: Record<string, string> = {
  jest: 'jest',
  vitest: 'vitest run',
  mocha: 'mocha',
  jasmine: 'jasmine',
  node: 'node --test',
  tsc: 'tsc --noEmit',
};
/** These look only in one place, unless they have such a file or are given paths. */
const FINDS_TESTS_BY: Record<string, RegExp> = {
  mocha: /^test\/|(^|\/)\.mocharc\./,
  jasmine: /(^|\/)spec\/support\/jasmine\./,
};
const TAKES_A_PATH = /^(-r|--(require|import|file|spec|helper|ignore|exclude|roots|testPath\w+|testMatch))$/;

export const isOnNode = ({ runner }: Suite): boolean => typeof runner === 'string' && Object.hasOwn(STARTS, runner);

/** Where the course has no script, tiltyard runs node:test with tsx if Node alone would not read the tests. */
export function needsTsx({ runner, script, files, publicFiles }: Suite): boolean {
  const isSuppliedWith = files.some(({ isSupplied, raw }) => isSupplied && raw.includes('tsx --test'));
  return runner === 'node' && !script && (isSuppliedWith || publicFiles.some((key) => /\.[cm]?tsx?$/.test(key)));
}

export function wordsWithout(words: Word[], isHidden: IsHidden): Word[] {
  const isGone = (word: Word | undefined): boolean => word !== undefined && isHidden(word.text);
  return words.filter((word, at) => !isGone(word) && !(TAKES_A_PATH.test(word.text) && isGone(words[at + 1])));
}

/** Windows runs the script too, and knows only double quotes. */
function spelt(word: Word): string {
  if (word.isGlob || /[$`"\\]/.test(word.text)) return shellLine([word]);
  return /^[\w@%+=:,./-]+$/.test(word.text) ? word.text : `"${word.text}"`;
}

function lineOf({ env, program, nodeFlags, args }: Invocation, { dependencies }: Suite): string {
  const assignments = Object.entries(env).flatMap(([name, text]) =>
    isCredentialName(name) ? [] : `${name}=${spelt({ text })}`,
  );
  const start = nodeFlags.length > 0 ? ['node', ...nodeFlags, `node_modules/.bin/${program}`] : [program];
  return [
    ...(assignments.length > 0 && Object.hasOwn(dependencies, 'cross-env') ? ['cross-env'] : []),
    ...assignments,
    ...[...start.map((text) => ({ text })), ...args].map(spelt),
  ].join(' ');
}

/** The script of package.json that the course's own command starts. In a kit, that is `test`. */
function scriptOf({ runner }: Suite): string | undefined {
  const [program, verb, name] =
    typeof runner === 'string' ? [] : runner.command.filter((word) => !word.startsWith('-'));
  if (program !== 'npm') return undefined;
  return verb === 'run' || verb === 'run-script' ? name : verb === 'test' ? verb : undefined;
}

/** A course's own command, as it is in a kit. */
export function publicCommand(suite: Suite, command: string[], isHidden: IsHidden): string[] {
  const words = command.map((text) => ({ text: text === scriptOf(suite) ? 'test' : text }));
  // A bare word, as in `make test`, may only look like a hidden folder.
  return wordsWithout(words, (text) => /[./*]/.test(text) && isHidden(text)).map(({ text }) => text);
}

/** We do not know these programs, so a line keeps its redirections, and goes if all the files that it names are hidden. */
function unknownLine(start: Invocation & { line: string }, suite: Suite, isHidden: IsHidden, keys: string[]): string[] {
  const args = wordsWithout(start.args, isHidden);
  const gone = start.args.filter((word) => !args.includes(word));
  if (gone.length > 0 && !args.some(({ text }) => text !== '' && keys.some(matcherOf([text])))) return [];
  if (Object.keys(start.env).some(isCredentialName)) return [lineOf({ ...start, args }, suite)];
  return [gone.reduce((line, word) => line.replace(` ${shellLine([word])} `, ' '), `${start.line} `).trimEnd()];
}

/** `scripts` are the course's own. `keys` are those of the kit's files, and `within` leads to them from package.json. */
export function testCommand(
  suite: Suite,
  scripts: Record<string, unknown>,
  { isHidden, keys, within }: { isHidden: IsHidden; keys: string[]; within: string },
): string | undefined {
  const { script, runner, publicFiles } = suite;
  const isPublicStep = (line: string): boolean =>
    commandsOf({ test: line }).every(
      ({ program, args, env }) =>
        program !== 'echo' && !args.some(({ text }) => isHidden(text)) && !Object.keys(env).some(isCredentialName),
    );
  const name = isOnNode(suite) ? (runner as string) : undefined;
  if (typeof runner !== 'string') {
    const lines = commandsOf(scripts, scriptOf(suite)).flatMap((start) => unknownLine(start, suite, isHidden, keys));
    return lines.filter(isPublicStep).join(' && ') || undefined;
  }
  const starts = script
    ? [script]
    : commandsOf(name ? { test: needsTsx(suite) ? 'tsx --test' : STARTS[name] } : scripts);
  // What Node finds by itself depends on its version, and with no script tiltyard names the files too.
  const isFound =
    name === 'node' ? script !== undefined : keys.some((key) => FINDS_TESTS_BY[name ?? '']?.test(key) ?? true);
  const lines = starts.map((start) => {
    const args = wordsWithout(start.args, isHidden);
    const isTold = args.some(({ text }) => /[./*]/.test(text) || keys.some((key) => key.startsWith(`${text}/`)));
    const files = isFound || isTold ? [] : publicFiles.map((key) => ({ text: within + key }));
    return lineOf({ ...start, args: [...args, ...files] }, suite);
  });
  return [...(script?.steps ?? []), ...lines].filter(isPublicStep).join(' && ') || undefined;
}
