// Times as people and spreadsheets write them, and the zone that gives them a meaning.

const MINUTE_MS = 60_000;
export const DAY_MS = 1440 * MINUTE_MS;
const MOST_OFFSET_MINUTES = 14 * 60;
/** 26/03/04 may start with its year, as in Japan. Nobody is grading the work of 21/03/26 if that is in 2021. */
const EARLIEST_SHORT_YEAR = 25;
const DATE = String.raw`(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})`;
const CLOCK = String.raw`(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)?`;
const TIME = new RegExp(
  String.raw`^${DATE}(?:(?:T|,? )${CLOCK} ?(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?)?)?$`,
  'i',
);
export const TIME_EXAMPLE = '2026-03-08 23:59';

export interface WrittenTime {
  /** The reading of the clock, as if it were UTC. */
  clockMs: number;
  /** Minutes ahead of UTC, where it says. */
  offset?: number;
  hasClock: boolean;
}

function minutesOf(offset: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(offset) ?? [];
  return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes));
}

/** Each year, month and day that the numbers could mean. With slashes, countries disagree on which comes first. */
function datesFor(first: string, separator: string, second: string, third: string): [number, number, number][] {
  if (first.length === 4) return [[Number(first), Number(second), Number(third)]];
  if (third.length !== 4 && (third.length !== 2 || separator === '-')) return [];
  const year = Number(third.padStart(4, '20'));
  const dayFirst: [number, number, number] = [year, Number(second), Number(first)];
  if (separator === '.') return [dayFirst];
  const yearFirst: [number, number, number] = [2000 + Number(first), Number(second), Number(third)];
  const mayBeYear = third.length === 2 && Number(first) >= EARLIEST_SHORT_YEAR;
  return [dayFirst, [year, Number(first), Number(second)], ...(mayBeYear ? [yearFirst] : [])];
}

/** The time, or why the text is none. */
export function readTime(text: string): WrittenTime | string {
  const match = TIME.exec(text.replace(/\s+/g, ' ').trim()) ?? [];
  const [, first = '', separator = '', second = '', third = '', hour, minute = 0, seconds = 0, half, offset] = match;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour ?? 0);
  const sinceMidnight = ((60 * hours + Number(minute)) * 60 + Number(seconds)) * 1000;
  const isOnClock =
    !(half && Number(hour) > 12) && Number(minute) < 60 && Number(seconds) < 60 && sinceMidnight <= DAY_MS;
  const ahead = offset === undefined ? undefined : minutesOf(offset);
  const days = datesFor(first, separator, second, third).flatMap(([year, month, day]) => {
    const date = new Date(Date.UTC(year, month - 1, day));
    return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day
      ? date.getTime()
      : [];
  });
  const [day, other] = new Set(days);
  if (day === undefined || !isOnClock || Math.abs(ahead ?? 0) > MOST_OFFSET_MINUTES) return 'is not a date and time';
  if (other !== undefined) return `could have the day or the ${Number(first) > 12 ? 'year' : 'month'} first`;
  return { clockMs: day + sinceMidnight, offset: ahead, hasClock: hour !== undefined };
}

const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
const offsetText = (minutes: number): string =>
  `${minutes < 0 ? '-' : '+'}${twoDigits(Math.abs(minutes) / 60)}:${twoDigits(Math.abs(minutes) % 60)}`;

/**
 * Why a name may not mean the zone that its writer has in mind. Node takes BST for Bangladesh, IST for India, and EST
 * and GMT for clocks with no summer time.
 */
export function doubtAboutZone(name: string): string | undefined {
  if (/^(?!utc$)[a-z]{3}$/i.test(name))
    return 'is an abbreviation, which does not say for certain whose clock is meant';
  return /^etc\/gmt[+-][1-9]/i.test(name) ? 'has its sign the other way round than an offset does' : undefined;
}

/** A named zone, with its summer time, or a fixed offset. */
export class Zone {
  readonly name: string;
  /** An `offset` says nothing of summer time. A machine on UTC, as a server is, says nothing of its user: `unset`. */
  readonly kind: 'named' | 'offset' | 'unset';
  readonly #offsetAt: (instant: number) => number;

  private constructor(name: string, offsetAt: (instant: number) => number, kind: Zone['kind']) {
    this.name = name;
    this.kind = kind;
    this.#offsetAt = offsetAt;
  }

  static fixed(minutes: number): Zone {
    return new Zone(minutes === 0 ? 'UTC' : `UTC${offsetText(minutes)}`, () => minutes, 'offset');
  }

  /** With no name, this machine's. Throws a RangeError for a name that is not known. */
  static named(timeZone?: string): Zone {
    const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    const offsetAt = (instant: number): number =>
      minutesOf(format.formatToParts(instant).find(({ type }) => type === 'timeZoneName')?.value ?? '');
    const name = timeZone ?? format.resolvedOptions().timeZone ?? 'UTC';
    return new Zone(name, offsetAt, timeZone === undefined && name === 'UTC' ? 'unset' : 'named');
  }

  /** Where a reading could mean several instants, as a bare date can, the student gets the kindest. */
  instantOf({ clockMs, offset, hasClock }: WrittenTime, role: 'due' | 'submitted'): number {
    const reading = clockMs + (!hasClock && role === 'due' ? DAY_MS - 1000 : 0);
    if (offset !== undefined) return reading - offset * MINUTE_MS;
    const instants = [-DAY_MS, DAY_MS].map((away) => reading - this.#offsetAt(reading + away) * MINUTE_MS);
    const exact = instants.filter((instant) => instant + this.#offsetAt(instant) * MINUTE_MS === reading);
    return Math[role === 'due' ? 'max' : 'min'](...(exact.length > 0 ? exact : instants));
  }

  /** The named zones whose clocks agree with this one's at that instant. */
  alikeAt(instant: number): Zone[] {
    const zones = Intl.supportedValuesOf('timeZone').map((name) => Zone.named(name));
    return zones.filter((zone) => zone.#offsetAt(instant) === this.#offsetAt(instant));
  }

  /** How many days have begun between the two. A day ends when the clock reads as at `from`, so it may have 23 or 25 hours. */
  daysBegun(from: number, to: number): number {
    const clockMs = from + this.#offsetAt(from) * MINUTE_MS;
    let days = Math.max(1, Math.ceil((to - from) / DAY_MS) - 1);
    while (this.instantOf({ clockMs: clockMs + days * DAY_MS, hasClock: true }, 'due') < to) days++;
    return days;
  }

  /** In ISO 8601, on this zone's clock. */
  show(instant: number): string {
    const offset = this.#offsetAt(instant);
    return new Date(instant + offset * MINUTE_MS).toISOString().slice(0, 19) + offsetText(offset);
  }
}
