import { DEEP_STACK, type Hint, unclosedBracket } from '../../hints.ts';
import type { Runtime } from '../../program.ts';
import { FILE_ADVICE } from './import-advice.ts';

const UNSETTLED_AWAIT_EXIT_CODE = 13;
const READ_STDIN = "Read standard input instead: require('fs').readFileSync(0, 'utf8').";

/** Habits from other judges, recognised by the error that they cause here. */
const HABITS: Omit<Hint, 'on'>[] = [
  { sign: /ENOENT.*('(\.\/)?dev\/stdin|\\dev\\stdin)'/, text: `"dev/stdin" lacks its leading slash. ${READ_STDIN}` },
  {
    sign: /ENOENT.*\b(input\w*|in)(\.\w+)?'|ENOENT.*\.(txt|in)'/,
    text: `There is no input.txt or any other input file here. ${READ_STDIN}`,
  },
  {
    sign: /\b(readline|readLine|prompt|gets) is not defined/,
    text: `Node has no global readline() or prompt(). ${READ_STDIN}`,
  },
  { sign: /\b(Deno|Bun) is not defined/, text: `Solutions run on Node, which has no $1. ${READ_STDIN}` },
  { sign: /\bprint is not defined/, text: 'Node has no global print(). Use console.log.' },
  {
    sign: /"path" argument must be/,
    inCode: 'OUTPUT_PATH',
    text: "OUTPUT_PATH is not set here. Print with console.log, and read stdin with require('fs').readFileSync(0, 'utf8').",
  },
  { sign: /Stack overflow/, text: 'Look for recursion that never reaches its base case.' },
  { sign: /Cannot find module '([./]|\w:)/, text: FILE_ADVICE },
];

/** What JavaScript prints where another language would print a number, and why. */
const TELLTALES: [RegExp, string][] = [
  [/^-?\d+n,?$/, 'console.log prints a BigInt with an "n". Print String(value) instead.'],
  [/^-0$/, 'JavaScript has a negative zero, and console.log prints it as -0. Add 0 to the value first.'],
  [/^-0\.0+$/, 'toFixed keeps the sign of a small negative number that rounds to zero. Round first, then add 0.'],
  [/^-?\d(\.\d+)?e[+-]\d+$/, 'Numbers from 1e21 up, or below 1e-6, print with an exponent. Use BigInt, or toFixed.'],
  [/\bNaN\b/, 'NaN comes from arithmetic on undefined, or on text that is not a number. Check the parsing.'],
  [/\bundefined\b/, 'undefined comes from an index past the end, a missing return, or the empty last line of input.'],
  [/\bInfinity\b/, 'Infinity comes from dividing by zero, or from a minimum or maximum that was never updated.'],
  [/^\[object$/, 'An object turned into text is "[object Object]". Print its fields instead.'],
  [
    /^(\[(?!object$)|\w*Array\(\d+\))/,
    'console.log prints an array with brackets and commas. Print values.join(" ") instead.',
  ],
];

/** Node prints the throwing line, a caret, and then what was thrown. */
function thrownMessage(stderr: string): string | undefined {
  const headline = [...stderr.matchAll(/^(?:\[?\w*(?:Error|Exception)\b(?: \[\w+\])?(?:: .*)?)$/gm)].at(-1)?.[0];
  return headline ?? /^ *\^+\n+(.+)/m.exec(stderr)?.[1];
}

/** `missing` are the modules that the compiler did not find, and `ownHints` are for this one program. */
export function nodeRuntime(missing: string[] = [], ownHints: Hint[] = []): Runtime {
  return {
    name: 'TypeScript and JavaScript',
    crashIn({ exitCode, stderr }, program) {
      const thrown = program.locate(stderr) || /^ +at |^Node\.js v/m.test(stderr) ? thrownMessage(stderr) : undefined;
      if (thrown?.includes('Maximum call stack size')) return { message: `Stack overflow (${thrown})` };
      // The whole of it has to match, since it may become a compile error, which must hold nothing of a case.
      const isLacking = missing.some((name) => thrown === `Error: Cannot find module '${name}'`);
      if (thrown) return { message: thrown, lacksModule: isLacking || undefined };
      const isUnsettled = exitCode === UNSETTLED_AWAIT_EXIT_CODE && program.script?.format === 'esm';
      return isUnsettled ? { message: 'Exited with code 13: a top-level await never finished.' } : undefined;
    },
    wasDeniedMemory: ({ exitCode, signal, stderr }) =>
      signal
        ? /^FATAL ERROR: .*out of memory|^# Fatal (JavaScript|process) (out of memory|OOM|invalid)/m.test(stderr)
        : exitCode !== 0 && /^RangeError: Array buffer allocation failed\n\s+at new /m.test(stderr),
    crashReport: /^(.*program\.[cm]js:\d+|\S.*[/\\]node_modules[/\\].*:\d+|node:.*:\d+|<--- Last few GCs --->)$/m,
    hints: [
      unclosedBracket(/end of file/),
      ...HABITS.map((habit): Hint => ({ ...habit, on: ['RE'] })),
      ...ownHints,
      ...TELLTALES.map(([sign, text]): Hint => ({ on: ['output'], sign, text })),
      DEEP_STACK,
    ],
    roundingHint: 'A JavaScript number rounds integers above 2^53 (9007199254740992). Use BigInt.',
  };
}
