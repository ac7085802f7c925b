// Times as people, spreadsheets and course platforms write them.
import { hasOnlyDateWords, monthNamedIn } from './date-words.ts';
import { luxon } from './luxon.ts';

export const TIME_EXAMPLE = '2026-03-08 23:59';
export const MAX_TIME_LENGTH = 100;
const MOST_OFFSET_MINUTES = 14 * 60;
/** A year outside these is from another calendar. */
const [EARLIEST_YEAR, LATEST_YEAR] = [1970, 2200];
/** 26/03/04 may start with its year, as in Japan. Nobody is grading the work of 21/03/26 if that is in 2021. */
const EARLIEST_SHORT_YEAR = 25;

const NO_TIME = 'is not a date and time';

const MORNING = String.raw`a\.? ?m\.?|上午|午前|오전`;
const AFTERNOON = String.raw`p\.? ?m\.?|下午|午後|오후`;
/** Anything else after the clock, such as EST, could change what it means, so then nothing is read. */
const DATE_AND_CLOCK = new RegExp(
  `^(?<date>.+?)[ t](?:(?<before>${MORNING}|${AFTERNOON}) ?)?` +
    String.raw`(?<hour>\d\d?)[:.h](?<minute>\d\d)(?:[:.](?<second>\d\d)(?:[.,]\d+)?)?` +
    `(?: ?(?<after>${MORNING}|${AFTERNOON})| uhr)?` +
    String.raw`(?: ?(?<zone>z|utc|gmt|(?:utc|gmt)?(?<offsetHours>[+-]\d\d?)(?::?(?<offsetMinutes>[0-5]\d))?))?$`,
);

/** What a text says, before a zone gives it a meaning. */
export interface WrittenTime {
  /** The reading of the clock, as if it were UTC. */
  clockMs: number;
  /** Minutes ahead of UTC, where it says. */
  offset?: number;
  hasClock: boolean;
}

type CalendarDay = [year: number, month: number, day: number];

/** Each day that a date could mean. With slashes, countries disagree on which number comes first. */
function daysMeantBy(date: string): CalendarDay[] {
  const digits: string[] = date.match(/\d+/g) ?? [];
  const [first = 0, second = 0, third = 0] = digits.map(Number);
  const yearAt = digits.findIndex(({ length }) => length === 4);
  if (digits.length === 2 && yearAt >= 0) {
    const [year, day] = yearAt === 0 ? [first, second] : [second, first];
    const month = monthNamedIn(date, year, day);
    return month ? [[year, month, day]] : [];
  }
  if (digits.length !== 3) return [];
  // With a month's name after the year, a third number is an hour.
  if (yearAt === 0) return /\d{4}\D{1,3}\d/.test(date) ? [[first, second, third]] : [];
  const [, separator] = /\d([-/.]) ?\d\d?\1 ?\d{4}(?!\d)/.exec(date) ?? /^\d\d?([/.])\d\d?\1\d\d,?$/.exec(date) ?? [];
  if (!separator) return [];
  const isShort = yearAt < 0;
  const year = isShort ? 2000 + third : third;
  const days: CalendarDay[] = [[year, second, first]];
  if (separator === '.') return days;
  days.push([year, first, second]);
  if (isShort && first >= EARLIEST_SHORT_YEAR) days.push([2000 + first, second, third]);
  return days;
}

/** On a clock of 24 hours. Before the clock, "am" may be Welsh for "at". */
function hourOf(hour: number, before: string | undefined, after: string | undefined): number | undefined {
  const half = after ?? before;
  if (half === undefined) return hour;
  const isAfternoon = new RegExp(AFTERNOON).test(half);
  if (hour > 12) return isAfternoon || after === undefined ? hour : undefined;
  return (hour % 12) + (isAfternoon ? 12 : 0);
}

const minutesAhead = (hours = '+0', minutes = '00'): number =>
  luxon().FixedOffsetZone.parseSpecifier(`UTC${hours}:${minutes}`).offset(0);

/** The time, or why the text is none. */
export function readTime(text: string): WrittenTime | string {
  const plain = text.normalize().replace(/\s+/g, ' ').trim().toLowerCase();
  if (plain.length > MAX_TIME_LENGTH) return NO_TIME;
  const parts = DATE_AND_CLOCK.exec(plain)?.groups;
  const { date = plain, before, after, minute = 0, second = 0, zone, offsetHours, offsetMinutes } = parts ?? {};
  const hour = hourOf(Number(parts?.hour ?? 0), before, after);
  const offset = zone ? minutesAhead(offsetHours, offsetMinutes) : undefined;
  if (hour === undefined || Math.abs(offset ?? 0) > MOST_OFFSET_MINUTES || !hasOnlyDateWords(date)) return NO_TIME;
  const readings = daysMeantBy(date)
    .filter(([year]) => year >= EARLIEST_YEAR && year <= LATEST_YEAR)
    .map((day) => luxon().DateTime.utc(...day, hour, Number(minute), Number(second)))
    .filter(({ isValid }) => isValid);
  const [clockMs, other] = new Set(readings.map((reading) => reading.toMillis()));
  if (clockMs === undefined) return NO_TIME;
  if (other === undefined) return { clockMs, offset, hasClock: parts !== undefined };
  return `could have the day or the ${Number(/\d+/.exec(date)) > 12 ? 'year' : 'month'} first`;
}

/** In ISO 8601, to the second. It has an offset only if the text had one. */
export function isoOf({ clockMs, offset }: WrittenTime): string {
  const { DateTime, FixedOffsetZone } = luxon();
  const clock = DateTime.fromMillis(clockMs, { zone: 'utc' });
  const time = clock.setZone(FixedOffsetZone.instance(offset ?? 0), { keepLocalTime: true });
  return time.toISO({ suppressMilliseconds: true, includeOffset: offset !== undefined }) as string;
}
