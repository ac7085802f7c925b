import { clip } from '../../model/text.ts';
import { isoOf, MAX_TIME_LENGTH, readTime } from '../time/read-time.ts';
import type { HandInTime } from './submission.ts';

export interface HandInTiming {
  submitted?: HandInTime;
  hasUnreadTime?: boolean;
  notes: string[];
}

/**
 * A platform's time in ISO 8601. A bare date is none: it does not say whether the work came before the deadline. Nor is
 * a year of two digits, as the platform may write it first, or in another calendar.
 */
export function isoTimeOf(text: string): string | undefined {
  const time = readTime(text);
  const iso = typeof time === 'object' && time.hasClock ? isoOf(time) : undefined;
  return iso && text.includes(iso.slice(0, 4)) ? iso : undefined;
}

/** The time in a platform's text, or a note that it cannot be read. An empty text or a dash is no time at all. */
export function timingOf(text: string, source: string): HandInTiming {
  if (/^-?$/.test(text)) return { notes: [] };
  const time = isoTimeOf(text);
  if (time) return { submitted: { time, source }, notes: [] };
  const fix = 'Give it as "submitted" in the adjustments, like 2026-03-01 23:59.';
  return {
    hasUnreadTime: true,
    notes: [`The hand-in time in ${source}, "${clip(text, MAX_TIME_LENGTH)}", cannot be read. ${fix}`],
  };
}
