import { groupBy } from '../../model/collections.ts';

/** Languages whose dates name the month. The names themselves come from Node's own locale data. */
export const LANGUAGES =
  'en af ar bg ca cs cy da de el es et eu fi fr ga gl he hi hr hu id is it lt lv ms nb nl pl pt ro ru sk sl sr sr-Latn sv tr uk';

interface MonthName {
  word: string;
  /** January is 1. */
  month: number;
  language: string;
}

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

function namesIn(language: string): MonthName[] {
  // Many languages inflect the month when it follows a day.
  const styles: Intl.DateTimeFormatOptions[] = [{ month: 'long' }, { month: 'long', day: 'numeric' }];
  if (language === 'en') styles.push({ month: 'short' });
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index) => {
      const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month')?.value;
      return { word: wordsOf(name ?? '').at(-1) ?? '', month: index + 1, language };
    });
  });
}

let known: Map<string, MonthName[]> | undefined;

/** The month that a date names, if it can be only one. Listopad is Polish November and Croatian October. */
export function monthNamedIn(text: string, year: number, day: number): number | undefined {
  known ??= groupBy(LANGUAGES.split(' ').flatMap(namesIn), ({ word }) => word);
  const words = wordsOf(text);
  const fitsWeekday = ({ month, language }: MonthName): boolean => {
    const date = new Date(Date.UTC(year, month - 1, day));
    const weekday = date.toLocaleDateString(language, { weekday: 'long', timeZone: 'UTC' });
    return wordsOf(weekday).every((word) => words.includes(word));
  };
  const onlyMonthOf = (names: MonthName[]): number | undefined =>
    new Set(names.map(({ month }) => month)).size === 1 ? names[0]?.month : undefined;
  const named = words.flatMap((word) => known?.get(word) ?? []);
  return onlyMonthOf(named) ?? onlyMonthOf(named.filter(fitsWeekday));
}
