import type { Difference, MarkedLine } from '../model/result.ts';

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

const ROUNDED = 'A JavaScript number rounds integers above 2^53 (9007199254740992). Use BigInt.';

function differingWord(line: MarkedLine | null): string {
  if (!line) return '';
  const start = /\S*$/.exec(line.before)?.[0] ?? '';
  return start + (/^\S*/.exec(line.marked + line.after)?.[0] ?? '');
}

function isRounded(expected: string, actual: string): boolean {
  if (!/^-?\d{16,}$/.test(expected) || Number.isSafeInteger(Number(expected))) return false;
  return expected !== actual && Math.abs(Number(actual) / Number(expected) - 1) < 1e-12;
}

export function outputHints({ expected, actual }: Difference): string[] {
  const [wanted, printed] = [differingWord(expected), differingWord(actual)];
  const hints = TELLTALES.filter(([sign]) => sign.test(printed) && !sign.test(wanted)).map(([, hint]) => hint);
  return hints.length === 0 && isRounded(wanted, printed) ? [ROUNDED] : hints;
}
