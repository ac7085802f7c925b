// Names that no known platform wrote are taken for one student each. These are the signs that they are not.
import { groupBy } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { listed } from '../../model/text.ts';
import { type Item, withoutExtension } from '../../system/zip/item.ts';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATES = [
  String.raw`20\d\d[-_.]\d\d?[-_.]\d\d?`,
  String.raw`\d\d?[-_.]\d\d?[-_.]20\d\d`,
  String.raw`20\d{6}(?=[-_ t]?\d{4})`,
  String.raw`(?:${MONTH}[-_. ]+\d\d?|\d\d?[-_. ]+${MONTH})[-_., ]+20\d\d`,
];
const TIME = new RegExp(
  String.raw`(?<!\d)(?:${DATES.join('|')})(?:(?:[-_, t]+| at )?\d\d?(?:[-_.:h]?\d\d){1,2}\s?(?:[ap]m|z)?)?(?!\d)`,
  'gi',
);
const LONG_NUMBER = /\d{12,}/;
const VERSION =
  /(?<=.)(?: ?\(\d\d?\)|[-_. ]+(?:(?:attempt|try|version|v|rev)[-_ ]?\d\d?|late|copy|resubmi(?:t|tted|ssion)))(?![a-z\d])/gi;
const ENTRY = /^(main|index|__main__)$/i;
const NO_PERSON = /^(src|(section|period|problem|question|exercise|task)(?!s$)[-_ ]?(\d{1,3}|[a-z]))$/i;

const stemOf = ({ kind, name }: Item): string => (kind === 'folder' ? name : withoutExtension(name));

/** Names that differ only in a time or a version. */
function attemptsAmong(items: Item[]): Item[] | undefined {
  // Student numbers such as 202301010001 read as times too. Times stand beside different students' names.
  const numbered = items.map(stemOf).filter((stem) => LONG_NUMBER.test(stem));
  const areIds = new Set(numbered.map((stem) => stem.replace(LONG_NUMBER, ''))).size === 1;
  const alike = groupBy(items, (item) =>
    stemOf(item)
      .replace(TIME, (time) => (areIds && LONG_NUMBER.test(time) ? time : ''))
      .replace(VERSION, '')
      .replace(/[-_. ]+$/, ''),
  );
  return [...alike.values()].find((own) => new Set(own.map(stemOf)).size > 1);
}

/** Loose files called `<student>_<file>`: a main file has another beside it, or most files come in the same sets. */
function partsAmong(items: Item[]): Item[] | undefined {
  const files = items.filter(({ kind }) => kind === 'file');
  const splits = files.flatMap((item) => {
    const stem = stemOf(item);
    return Array.from(stem.matchAll(/[-_. ]+/g), ({ 0: gap, index }) => ({
      item,
      head: stem.slice(0, index + gap.length),
      tail: stem.slice(index + gap.length),
    }));
  });
  const sets = [...groupBy(splits, ({ head }) => head).values()].filter(({ length }) => length > 1);
  const withMain = sets.find(
    (own) =>
      own.filter(({ tail }) => ENTRY.test(tail.split(/[-_. ]/).at(-1) ?? '')).length === 1 &&
      own.some(({ tail }) => ENTRY.test(tail)),
  );
  const tailsOf = (own: typeof splits): string => String(own.map(({ tail }) => tail).sort());
  // Sets of numbers, as in a_1, a_2, b_1 and b_2, may be the seats of two rooms.
  const named = sets.filter((own) => own.every(({ tail }) => /\p{L}/u.test(tail)));
  const repeated = [...groupBy(named, tailsOf).values()].find(
    (alike) => alike.length > 1 && alike.flat().length > files.length / 2,
  );
  return (withMain ?? repeated?.[0])?.map(({ item }) => item);
}

/** Grading would split a student in two, or give several one mark. `items` are those that may hold a program. */
export function requireOneForEach(items: Item[]): void {
  const refuse = (found: Item[] | undefined, likeness: string): void => {
    if (!found?.length) return;
    throw new InputError(
      'ambiguous',
      `The class does not seem to have one item for each student. ${likeness}: ${listed(found.map(({ name }) => name))}.`,
      phrase`Put each student's work in one folder, with only the attempt that counts. If each item is one student's after all, give ${theOption('layout', 'plain')}.`,
    );
  };
  refuse(attemptsAmong(items), "These look like one student's attempts");
  refuse(partsAmong(items), "These look like files of one student's");
  const nameless = items.filter((item) => ENTRY.test(stemOf(item)) || NO_PERSON.test(stemOf(item)));
  if (items.length > 1) refuse(nameless, 'This is what a part of a program or of a class is called');
}
