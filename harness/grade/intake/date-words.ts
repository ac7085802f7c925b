import { LANGUAGES, wordsOf } from './month-names.ts';

/** Those that number the month, and shorten the weekday as English does. */
const SHORTENING = ['en', 'ja', 'ko', 'zh', 'zh-TW'];
/** Each month, and each day of the week. */
const DAYS = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 15));

function wordsIn(language: string): string[] {
  const styles: Intl.DateTimeFormatOptions[] = [
    { dateStyle: 'full', timeStyle: 'short' },
    { dateStyle: 'long', timeStyle: 'short' },
    { month: 'long' },
  ];
  if (SHORTENING.includes(language)) styles.push({ weekday: 'short' }, { month: 'short' });
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, hourCycle: 'h23', timeZone: 'UTC' });
    const texts = DAYS.flatMap((day) => [format.format(day), ...format.formatToParts(day).map(({ value }) => value)]);
    return texts.flatMap(wordsOf);
  });
}

let known: Set<string> | undefined;

/** Any other word, such as a zone or a language's "in the evening", could change what the clock means. */
export function hasOnlyDateWords(text: string): boolean {
  return wordsOf(text).every((word) => {
    known ??= new Set([...LANGUAGES.split(' '), ...SHORTENING].flatMap(wordsIn));
    return known.has(word);
  });
}
