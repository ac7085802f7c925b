import type { Roster } from '../grade/roster/roster.ts';
import type { PageContext } from '../report/formats.ts';

/** What rendering needs and a report, which is plain JSON, does not hold. */
interface Extras {
  context: PageContext;
  roster?: Roster;
}

export const extras = new WeakMap<object, Extras>();

export function withExtras<R extends object>(report: R, known: Extras): R {
  extras.set(report, known);
  return report;
}
