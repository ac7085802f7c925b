import type { Program } from '../compile/program.ts';
import type { Diagnostic } from '../model/result.ts';
import { clip } from '../model/text.ts';
import type { Usage } from '../sandbox/sandbox.ts';

const READ_STDIN = "Read standard input instead: require('fs').readFileSync(0, 'utf8').";

/** Habits from other judges, recognised by the error that they cause here. */
const HABITS: { error: RegExp; source?: RegExp; hint: string }[] = [
  { error: /ENOENT.*'(\.\/)?dev\/stdin'/, hint: `"dev/stdin" lacks its leading slash. ${READ_STDIN}` },
  {
    error: /ENOENT.*\b(input\w*|in)(\.\w+)?'|ENOENT.*\.(txt|in)'/,
    hint: `There is no input.txt or any other input file here. ${READ_STDIN}`,
  },
  {
    error: /\b(readline|readLine|prompt|gets) is not defined/,
    hint: `Node has no global readline() or prompt(). ${READ_STDIN}`,
  },
  { error: /\bprint is not defined/, hint: 'Node has no global print(). Use console.log.' },
  {
    error: /"path" argument must be/,
    source: /OUTPUT_PATH/,
    hint: "OUTPUT_PATH is not set here. Print with console.log, and read stdin with require('fs').readFileSync(0, 'utf8').",
  },
  { error: /Stack overflow/, hint: 'Look for recursion that never reaches its base case.' },
];

const UNSETTLED_AWAIT_EXIT_CODE = 13;

/** Node prints the throwing line, a caret, and then what was thrown. */
function thrownMessage(stderr: string): string | undefined {
  const headline = [...stderr.matchAll(/^(?:\[?\w*(?:Error|Exception)\b(?: \[\w+\])?(?:: .*)?)$/gm)].at(-1)?.[0];
  return headline ?? /^\s*\^+\n+(.+)/m.exec(stderr)?.[1];
}

export function describeCrash(
  program: Program,
  { exitCode, signal, stderr }: Partial<Usage> & { stderr: string },
): Diagnostic {
  const location = program.locate(stderr);
  const thrown = location || /^\s+at |^Node\.js v/m.test(stderr) ? thrownMessage(stderr) : undefined;
  if (thrown?.includes('Maximum call stack size')) return { message: `Stack overflow (${thrown})`, location };
  if (thrown) return { message: clip(thrown, 300), location };
  if (exitCode === UNSETTLED_AWAIT_EXIT_CODE && program.script.format === 'esm') {
    return { message: 'Exited with code 13: a top-level await never finished.' };
  }
  return { message: signal ? `Killed by ${signal}.` : `Exited with code ${exitCode}.`, location };
}

export function crashHints(program: Program, message: string): string[] {
  const isInSource = (sign: RegExp): boolean => program.source.files.some(({ text }) => sign.test(text));
  return HABITS.filter(({ error, source }) => error.test(message) && (!source || isInSource(source))).map(
    ({ hint }) => hint,
  );
}
