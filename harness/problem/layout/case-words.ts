// What the words of a path say about the file's part in a case.

import { posix } from 'node:path';
import { isInBuiltInLanguage } from '../../compile/languages/file-facts.ts';

export type Side = 'input' | 'answer';

/** A run of letters, of digits, or of anything else. */
export interface Word {
  text: string;
  side?: Side;
}

const SIDES: [Side, RegExp][] = [
  ['input', /^(in|inp|inputs?|stdin)$/i],
  ['answer', /^(out|outputs?|stdout|ans|answers?|exp|expect|expected|correct|res|results?|sol|ok|cmp)$/i],
];
const LETTERS: Record<string, Side> = { i: 'input', o: 'answer', a: 'answer' };
/** These stand out even with nothing between them and their neighbours, as in testinput1. */
const LONG_WORD = /(inputs?|outputs?|answers?|expected)/i;
const RUN = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\p{N}+|[^\p{L}\p{N}]/gu;
const TEXT_ENDING = /(\.(txt|text|dat|tst))+$/i;
/** As in test1.txt.expected. */
const INNER_ENDING = /\.txt(?=\.\p{L}+$)/iu;
const DATA_ENDING = /\.(json|csv|tsv)$/i;

export const isSeparator = ({ text }: Word): boolean => !/[\p{L}\p{N}]/u.test(text);

function wordsIn(step: string): Word[] {
  const texts = step.split(LONG_WORD).flatMap((part) => part.match(RUN) ?? []);
  return texts.map((text) => ({ text, side: SIDES.find(([, pattern]) => pattern.test(text))?.[0] }));
}

/** One letter says too little, unless nothing else speaks and it is the ending (01.a) or comes first (O.1). */
function withLetters(words: Word[]): Word[] {
  if (words.some(({ side }) => side) || !words.some(({ text }) => /\d/.test(text))) return words;
  const isEnding = words.at(-2)?.text === '.' && words.at(-1)?.text.length === 1;
  const at = isEnding && /\D/.test(words.at(-1)?.text ?? '') ? words.length - 1 : 0;
  const { text } = words[at] as Word;
  const side = text.length > 1 || (at === 0 && /a/i.test(text)) ? undefined : LETTERS[text.toLowerCase()];
  return words.with(at, { text, side });
}

export interface CasePath {
  /** Under the cases' folder, with forward slashes. */
  path: string;
  /** The words of each folder and of the name, which has lost an ending such as .txt. */
  steps: Word[][];
  /** What its last telling word says. */
  side?: Side;
  /** False for 1.in.gz or input1.docx, which is only named. */
  isReadable: boolean;
}

/** Nothing for a file that does not look like a part of a case. */
export function readCasePath(path: string): CasePath | undefined {
  const [folders, file] = [path.split('/').slice(0, -1), posix.basename(path)];
  const stem = file.replace(TEXT_ENDING, '').replace(DATA_ENDING, '');
  const name = withLetters(wordsIn(stem.replace(INNER_ENDING, '')));
  const steps = [...folders.map(wordsIn), name];
  const side = steps.flat().findLast((word) => word.side)?.side;
  const ending = name.slice(name.findLastIndex(({ text }) => text === '.') + 1);
  const hasTextEnding = stem !== file || ending.length === name.length || /^\d/.test(ending[0]?.text ?? '');
  const isReadable = hasTextEnding || ending.some((word) => word.side);
  const isNumbered = /\d/.test(stem);
  const looksLikeCase = isReadable
    ? side !== undefined || (isNumbered && !DATA_ENDING.test(file))
    : isNumbered && !isInBuiltInLanguage(file) && name.some((word) => word.side && word.text.length > 1);
  return looksLikeCase ? { path, steps, side, isReadable } : undefined;
}
