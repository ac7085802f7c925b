import type { Wording } from '../model/phrase.ts';
import type { Verdict } from '../model/verdict.ts';
import { codeOf, type Source, textOf } from './source.ts';

/** Advice on one usual mistake. It never changes a verdict. */
export interface Hint {
  /** `output` is for a word that differs from the answer's. */
  on: (Verdict | 'output')[];
  /** In the message of the compiler or the runtime; or in the printed word, and not in the right one. */
  sign?: RegExp;
  /** Text that the code has to hold, with each run of spaces as one. */
  inCode?: string;
  /** A name that the compiled program has to refer to. */
  symbol?: string;
  /** With $1 for the sign's first group. */
  text: Wording;
}

export interface HintTrigger {
  verdict: Verdict | 'output';
  message: string;
  /** A sign that this has too says nothing. */
  unless?: string;
}

export function hintsFor(
  hints: Hint[],
  { verdict, message, unless = '' }: HintTrigger,
  source: Source,
  refersTo?: (name: string) => boolean,
): string[] {
  return hints.flatMap(({ on, sign = /^/, inCode, symbol, text }) => {
    const match = on.includes(verdict) && sign.exec(message);
    if (!match || (match[0] && sign.test(unless)) || (symbol && !refersTo?.(symbol))) return [];
    if (inCode && !codeOf(source).some((file) => textOf(file).replace(/\s+/g, ' ').includes(inCode))) return [];
    return [String(text).replace('$1', () => match.slice(1).find(Boolean) ?? '')];
  });
}

export function unclosedBracket(sign: RegExp): Hint {
  const text =
    'The file ends while a bracket is still open. The cause is usually earlier: look for a missing }, ) or ].';
  return { on: ['CE'], sign, text };
}

export const DEEP_STACK: Hint = {
  on: ['RE', 'WA'],
  sign: /start a process/,
  inCode: 'stack',
  text: 'There is no need to start a second process for a deeper stack: the stack here is deep already. Call the code directly.',
};
