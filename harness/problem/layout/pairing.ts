// The one rule for every layout: an input and its answer have the same path, but for the words that say which is which.

import { groupBy } from '../../model/collections.ts';
import { SAMPLE_GROUP } from '../../model/group.ts';
import { type CasePath, isSeparator, type Side, type Word } from './case-words.ts';

/** Files that would be one case. With an input and an answer, they are. */
export interface Match {
  name: string;
  inputs: CasePath[];
  answers: CasePath[];
  /** The words that tell its input from its answer. */
  words: string;
}

/** More files than this with one key are not searched for twins. */
const MOST_ALIKE = 32;

const spelt = ({ text }: Word): string => text.toLowerCase();
const tellingWords = ({ steps }: CasePath): Word[] => steps.flat().filter(({ side }) => side);

/** What is left of the path without its telling words, separators and letter case. */
export function keyOf({ steps }: CasePath): string {
  return steps
    .map((words) => words.flatMap((word) => (word.side || isSeparator(word) ? [] : spelt(word))).join(' '))
    .filter(Boolean)
    .join('/');
}

/** Without those that all the files have, such as the "in" of sign-in.input and sign-in.output. */
function ownWords(files: CasePath[]): Word[][] {
  const lists = files.map(tellingWords);
  if (files.length === 1) return lists.map((words) => words.slice(-1));
  for (const text of (lists[0] ?? []).map(spelt)) {
    const places = lists.map((words) => words.findIndex((word) => spelt(word) === text));
    if (!places.includes(-1)) for (const [index, at] of places.entries()) lists[index]?.splice(at, 1);
  }
  return lists;
}

function nameOf({ steps, path }: CasePath, dropped: Word[]): string {
  const kept = steps.map((words) =>
    words
      .filter((word, at) => !dropped.includes(word) && !(isSeparator(word) && dropped.includes(words[at - 1] as Word)))
      .map(({ text }) => text)
      .join('')
      .replace(/^[-_. ]+|[-_. ]+$/g, ''),
  );
  const name = kept.filter(Boolean).join('/');
  // sample/input.txt is a sample, and no hidden case of that name.
  return name === '' || (name === SAMPLE_GROUP && path.includes('/')) ? path.replace(/(?<=[^/])\.\w+$/, '') : name;
}

function matchOf(files: CasePath[], own = ownWords(files)): Match {
  const sideAt = (at: number): Side | undefined => own[at]?.at(-1)?.side;
  const on = (side: Side): CasePath[] => files.filter((_, at) => sideAt(at) === side);
  const [named, answers] = [on('input'), on('answer')];
  // An input may have no word of its own: 01 beside 01.a, or input1.txt beside input1.out. A compiler leaves p1 beside p1.o.
  const isAnswered = answers.some(({ path }) => !/\.o$/i.test(path));
  const inputs =
    named.length === 0 && isAnswered ? files.filter(({ side }, at) => !sideAt(at) && side !== 'answer') : named;
  const first = inputs[0] ?? answers[0] ?? (files[0] as CasePath);
  return {
    name: nameOf(first, files.length > 1 ? (own[files.indexOf(first)] ?? []) : tellingWords(first)),
    inputs,
    answers,
    words: [...inputs, ...answers].map((file) => own[files.indexOf(file)]?.map(spelt).at(-1)).join(),
  };
}

/** Where the paths are the same to the letter, but for words that say input in one and answer in the other. */
function contrast(input: CasePath, answer: CasePath): [Word[], Word[]] | undefined {
  const [left, right] = [input.steps.flat(), answer.steps.flat()];
  const own = left.filter(({ text }, at) => text !== right[at]?.text);
  const opposite = right.filter(({ text }, at) => text !== left[at]?.text);
  const isOn = (words: Word[], wanted: Side): boolean => words.length > 0 && words.every(({ side }) => side === wanted);
  return left.length === right.length && isOn(own, 'input') && isOn(opposite, 'answer') ? [own, opposite] : undefined;
}

/** in/max_1 and in/max_ans_1 are two cases, not rivals, if just one choice of words gives every file a twin. */
function twinsAmong(files: CasePath[]): Match[] | undefined {
  if (files.length > MOST_ALIKE) return undefined;
  const twins = files.flatMap((input) =>
    files.flatMap((answer) => {
      const own = contrast(input, answer);
      return own ? { match: matchOf([input, answer], own), choice: own.flat().map(spelt).join() } : [];
    }),
  );
  const readings = Array.from(groupBy(twins, ({ choice }) => choice).values(), (all) => all.map(({ match }) => match));
  const [reading, rival] = readings.filter((matches) => {
    const used = new Set(matches.flatMap(({ inputs, answers }) => [...inputs, ...answers]));
    const names = new Set(matches.map(({ name }) => name));
    return [used.size, 2 * matches.length, 2 * names.size].every((count) => count === files.length);
  });
  return rival ? undefined : reading;
}

export function matchFiles(files: CasePath[]): Match[] {
  const readable = files.filter(({ isReadable }) => isReadable);
  return [...groupBy(readable, keyOf).values()].flatMap((alike) => twinsAmong(alike) ?? matchOf(alike));
}

/** As input.txt is, which only its folder tells from another. */
export const isNameless = ({ steps }: CasePath): boolean =>
  (steps.at(-1) ?? []).every((word) => word.side || isSeparator(word));

/** The same for input1.txt and input2.txt, and for all other files that are laid out alike. */
export function patternOf(file: CasePath): string {
  return `${tellingWords(file).map(spelt).join(' ')}${/\d/.test(keyOf(file)) ? '#' : ''}`;
}
