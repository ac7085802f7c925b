// The words of a date, in the languages that course platforms write them in. They come from Node's own locale data.
import { groupBy } from '../../model/collections.ts';
import { luxon } from './luxon.ts';

const NAMING_THE_MONTH =
  'en af ar bg ca cs cy da de el es et eu fi fr ga gl he hi hr hu id is it lt lv ms nb nl pl pt ro ru sk sl sr sr-Latn sv tr uk'.split(
    ' ',
  );
/** Their short forms are read too. Elsewhere those clash: `mar` is a French Tuesday. */
const SHORTENING = ['en', 'ja', 'ko', 'zh', 'zh-TW'];
/** Each month, and each day of the week. */
const DAYS = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 15));

interface MonthName {
  word: string;
  /** January is 1. */
  month: number;
  locale: string;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

function dateWordsIn(locale: string): string[] {
  const styles: Intl.DateTimeFormatOptions[] = [
    { dateStyle: 'full', timeStyle: 'short' },
    { dateStyle: 'long', timeStyle: 'short' },
    { month: 'long' },
  ];
  if (SHORTENING.includes(locale)) styles.push({ weekday: 'short' }, { month: 'short' });
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(locale, { ...style, hourCycle: 'h23', timeZone: 'UTC' });
    const texts = DAYS.flatMap((day) => [format.format(day), ...format.formatToParts(day).map(({ value }) => value)]);
    return texts.flatMap(wordsOf);
  });
}

function monthNamesIn(locale: string): MonthName[] {
  const { Info } = luxon();
  // Many languages inflect the month when it follows a day.
  const years = [Info.months('long', { locale }), Info.monthsFormat('long', { locale })];
  if (locale === 'en') years.push(Info.months('short', { locale }));
  return years.flatMap((names) =>
    names.map((name, index) => ({ word: wordsOf(name).at(-1) ?? '', month: index + 1, locale })),
  );
}

let dateWords: Set<string> | undefined;
let monthNames: Map<string, MonthName[]> | undefined;

/** Any other word, such as a zone or a language's "in the evening", could change what the clock means. */
export function hasOnlyDateWords(text: string): boolean {
  return wordsOf(text).every((word) => {
    dateWords ??= new Set([...NAMING_THE_MONTH, ...SHORTENING].flatMap(dateWordsIn));
    return dateWords.has(word);
  });
}

/** The month that a date names, if it can be only one. Listopad is Polish November and Croatian October. */
export function monthNamedIn(text: string, year: number, day: number): number | undefined {
  monthNames ??= groupBy(NAMING_THE_MONTH.flatMap(monthNamesIn), ({ word }) => word);
  const words = wordsOf(text);
  const fitsWeekday = ({ month, locale }: MonthName): boolean => {
    const { weekdayLong } = luxon().DateTime.utc(year, month, day, { locale });
    return weekdayLong !== null && wordsOf(weekdayLong).every((word) => words.includes(word));
  };
  const onlyMonthOf = (names: MonthName[]): number | undefined =>
    new Set(names.map(({ month }) => month)).size === 1 ? names[0]?.month : undefined;
  const named = words.flatMap((word) => monthNames?.get(word) ?? []);
  return onlyMonthOf(named) ?? onlyMonthOf(named.filter(fitsWeekday));
}
