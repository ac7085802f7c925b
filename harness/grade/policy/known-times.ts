// What a late policy needs to know of the class's times, checked before anything is judged.
import { InputError } from '../../model/errors.ts';
import { studentLabel } from '../../model/grade.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { platformCalled } from '../platforms/table.ts';
import type { Roster } from '../roster/roster.ts';
import { Zone } from '../time/zone.ts';
import { daysBetween } from './check-adjustments.ts';
import { handedInAt } from './mark-student.ts';
import { applyPolicy, MOST_DAYS_FROM_DUE, type Policy, settingOf } from './policy.ts';
import { type AdjustmentRow, timesOf } from './read-adjustments.ts';

const MOST_CLOCK_CHANGE_MS = 2 * 3_600_000;
const FURTHEST_OFFSET_HOURS = [-12, 14];

interface TimedClass {
  submissions: StudentSubmission[];
  adjustments: Map<string, AdjustmentRow[]>;
  roster?: Roster;
}

/** A download with neither times nor late flags would by itself put everyone in time. */
function requireSomeTimes({ submissions, adjustments, roster }: TimedClass): void {
  const hasTimes =
    submissions.some(({ submitted }) => submitted) ||
    [...adjustments.values()].flat().some(({ submitted }) => submitted !== undefined);
  const untimed = submissions
    .map(({ account }) => platformCalled(account?.platform))
    .find((platform) => platform?.howToGiveTimes && platform.id !== roster?.platform);
  if (hasTimes || !untimed?.howToGiveTimes) return;
  throw new InputError(
    'ambiguous',
    `The assignment has a late penalty, but ${untimed.name}'s download does not say when work came in.`,
    untimed.howToGiveTimes,
  );
}

/** Stops where a student's penalty depends on a zone that nobody has named. */
function requireKnownClocks({ submissions, adjustments }: TimedClass, problemIds: string[], policy: Policy): void {
  const { due, zone } = policy;
  if (due === undefined || zone.kind === 'named') return;
  const problems = problemIds.map((problem) => ({ problem, earned: 1, maxScore: 1 }));
  const deadline = { clockMs: due, hasClock: true, offset: zone.kind === 'unset' ? undefined : 0 };
  let others = zone.kind === 'unset' ? FURTHEST_OFFSET_HOURS.map((hours) => Zone.fixed(hours * 60)) : undefined;
  for (const submission of submissions) {
    const rows = adjustments.get(submission.student.id) ?? [];
    const penaltyIn = (other: Zone, shift = 0): number => {
      const moved = (time?: number): number | undefined => (time === undefined ? undefined : time + shift);
      const own = rows.map((row) => ({ ...row, ...timesOf(row, other) }));
      const work = {
        problems,
        submitted: moved(handedInAt(submission, other)),
        adjustments: own.map((row) => ({ ...row, submitted: moved(row.submitted) })),
      };
      return applyPolicy(work, { ...policy, due: other.instantOf(deadline, 'due'), zone: other }).penalty;
    };
    // Listing the world's zones takes a while, and most work is nowhere near the end of a day.
    if (zone.kind === 'offset' && penaltyIn(zone, -MOST_CLOCK_CHANGE_MS) === penaltyIn(zone, MOST_CLOCK_CHANGE_MS))
      continue;
    others ??= zone.alikeAt(due);
    const penalty = penaltyIn(zone);
    if (others.every((other) => penaltyIn(other) === penalty)) continue;
    const unknown =
      zone.kind === 'unset'
        ? "the deadline's time zone, which neither the assignment nor this machine names"
        : `whether your clocks change near the deadline, which its offset, ${zone.name}, does not say`;
    throw new InputError(
      'ambiguous',
      `The late penalty of ${studentLabel(submission.student)} depends on ${unknown}.`,
      'Name your zone in the assignment, as in "timeZone: Europe/Berlin" or "timeZone: America/New_York".',
    );
  }
}

/** How many days late the earliest work is, where that is so many that the deadline must be wrong. */
export function absurdLateness(
  { submissions, adjustments }: TimedClass,
  { due, late, zone }: Policy,
): number | undefined {
  if (due === undefined || !late?.percentPerDay) return undefined;
  const days = submissions.flatMap((submission) => {
    const rows = adjustments.get(submission.student.id) ?? [];
    const submitted = settingOf(rows, 'submitted') ?? handedInAt(submission, zone);
    return submitted === undefined ? [] : daysBetween(settingOf(rows, 'due') ?? due, submitted);
  });
  // One wrong time may be a student's doing, and stops only their own mark.
  return days.length > 1 && Math.min(...days) > MOST_DAYS_FROM_DUE ? Math.min(...days) : undefined;
}

export function requireKnownTimes(timed: TimedClass, problemIds: string[], policy: Policy): void {
  if (!policy.late?.percentPerDay) return;
  requireSomeTimes(timed);
  requireKnownClocks(timed, problemIds, policy);
}
