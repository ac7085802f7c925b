import { clip } from '../../model/text.ts';
import { hasOnlyDateWords } from './date-words.ts';
import { monthNamedIn } from './month-names.ts';
import type { HandInTime } from './submission.ts';

const MAX_LENGTH = 100;
const MORNING = String.raw`a\.? ?m\.?|上午|午前|오전`;
const AFTERNOON = String.raw`p\.? ?m\.?|下午|午後|오후`;
/** Anything else after the clock, such as EST, could change what it means, so then nothing is read. */
const DATE_AND_CLOCK = new RegExp(
  `^(?<date>.+?)[ t](?:(?<before>${MORNING}|${AFTERNOON}) ?)?` +
    String.raw`(?<hour>\d\d?)[:.h](?<minute>\d\d)(?:[:.](?<second>\d\d)(?:\.\d+)?)?` +
    String.raw`(?: ?(?<after>${MORNING}|${AFTERNOON})| uhr)?(?: ?(?<zone>z|utc|gmt|[+-](?:0\d|1[0-4]):?[0-5]\d))?$`,
);

const padded = (value: number | string): string => String(value).padStart(2, '0');

/** Year, month and day. Not from 01/03/2026, which is March in some countries and January in others. */
function dayIn(date: string): (number | undefined)[] {
  const digits: string[] = date.match(/\d+/g) ?? [];
  const numbers = digits.map(Number);
  const yearAt = digits.findIndex(({ length }) => length === 4);
  if (digits.length === 3 && yearAt === 0) return numbers;
  if (digits.length === 3 && /\d\. ?\d\d?\. ?\d{4}/.test(date)) return numbers.reverse();
  const [year, day] = [numbers[yearAt], numbers[1 - yearAt]];
  return digits.length === 2 && year && day ? [year, monthNamedIn(date, year, day), day] : [];
}

function hourOf(hour: number, half: string | undefined): number {
  if (half === undefined || hour > 12) return hour;
  return (hour % 12) + (new RegExp(AFTERNOON).test(half) ? 12 : 0);
}

/** A time as platforms write it, in ISO 8601 to the second. It has an offset only if the text has one. */
export function isoTimeOf(text: string): string | undefined {
  const plain = text.normalize().replace(/\s+/g, ' ').trim().toLowerCase();
  const parts = plain.length <= MAX_LENGTH ? DATE_AND_CLOCK.exec(plain)?.groups : undefined;
  const { date = '', before, hour, minute, second = '00', after, zone = '' } = parts ?? {};
  const [year, month, day] = hasOnlyDateWords(date) ? dayIn(date) : [];
  // A year far from now is from another calendar.
  if (!year || !month || !day || year < 1970 || year > 2200) return undefined;
  // Before the clock, "am" may be Welsh for "at".
  const local = `${year}-${padded(month)}-${padded(day)}T${padded(hourOf(Number(hour), after ?? before))}:${minute}:${second}`;
  // Date would take 30 February for a day in March.
  if (!new Date(`${local}Z`).toJSON()?.startsWith(local)) return undefined;
  return local + zone.replace(/^[a-z]+$/, 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2');
}

export interface HandInTiming {
  submitted?: HandInTime;
  hasUnreadTime?: boolean;
  notes: string[];
}

/** The time in a platform's text, or a note that it cannot be read. An empty text or a dash is no time at all. */
export function timingOf(text: string, source: string): HandInTiming {
  if (/^-?$/.test(text)) return { notes: [] };
  const time = isoTimeOf(text);
  if (time) return { submitted: { time, source }, notes: [] };
  const fix = 'Give it as "submitted" in the adjustments, like 2026-03-01 23:59.';
  return {
    hasUnreadTime: true,
    notes: [`The hand-in time in ${source}, "${clip(text, MAX_LENGTH)}", cannot be read. ${fix}`],
  };
}
