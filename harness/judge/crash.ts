import type { Program } from '../compile/program.ts';
import { ScriptProgram } from '../compile/script-program.ts';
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

const SIGNAL_CAUSES: Record<string, string> = {
  SIGSEGV: ': a bad memory access, or a stack overflow',
  SIGFPE: ': a division by zero',
};
const UNSETTLED_AWAIT_EXIT_CODE = 13;

/** Node prints the throwing line, a caret, and then what was thrown. */
function thrownMessage(stderr: string): string | undefined {
  const headline = [...stderr.matchAll(/^(?:\[?\w*(?:Error|Exception)\b(?: \[\w+\])?(?:: .*)?)$/gm)].at(-1)?.[0];
  return headline ?? /^\s*\^+\n+(.+)/m.exec(stderr)?.[1];
}

/** An uncaught exception as Java, Python or C++ reports it, or a failed assertion. */
function foreignCrash(stderr: string): string | undefined {
  const reports =
    /^Exception in thread "[^"]*" (.*)|^(\w*(?:Error|Exception)\b.*)|^(terminate called.*(?:\n +what.*)?)|(Assertion .* failed\.)/gm;
  const message = [...stderr.matchAll(reports)].at(-1)?.slice(1).find(Boolean)?.replace(/\s+/g, ' ');
  return (
    message && clip(/StackOverflowError|RecursionError/.test(message) ? `Stack overflow (${message})` : message, 300)
  );
}

export function describeCrash(
  program: Program,
  { exitCode, signal, stderr }: Partial<Usage> & { stderr: string },
): Diagnostic {
  const ending = signal ? `Killed by ${signal}${SIGNAL_CAUSES[signal] ?? ''}.` : `Exited with code ${exitCode}.`;
  const location = program.locate(stderr);
  if (!(program instanceof ScriptProgram)) return { message: foreignCrash(stderr) ?? ending, location };
  const thrown = location || /^\s+at |^Node\.js v/m.test(stderr) ? thrownMessage(stderr) : undefined;
  if (thrown?.includes('Maximum call stack size')) return { message: `Stack overflow (${thrown})`, location };
  if (thrown) return { message: clip(thrown, 300), location };
  if (exitCode === UNSETTLED_AWAIT_EXIT_CODE && program.script.format === 'esm') {
    return { message: 'Exited with code 13: a top-level await never finished.' };
  }
  return { message: ending, location };
}

export function crashHints(program: Program, message: string): string[] {
  const isInSource = (sign: RegExp): boolean => program.source.files.some(({ text }) => sign.test(text));
  return HABITS.filter(({ error, source }) => error.test(message) && (!source || isInSource(source))).map(
    ({ hint }) => hint,
  );
}
