// A deadline's offset holds at the deadline. Whether the clocks change before or after it, only a named zone can say.
import { InputError } from '../../model/errors.ts';
import { studentLabel } from '../../model/grade.ts';
import type { Submission } from '../intake/submission.ts';
import { handedInAt } from './mark-student.ts';
import { applyPolicy, type Policy } from './policy.ts';
import { type AdjustmentRow, timesOf } from './read-adjustments.ts';
import type { Zone } from './time.ts';

const MOST_CLOCK_CHANGE_MS = 2 * 3_600_000;

interface Timed {
  submissions: Submission[];
  adjustments: Map<string, AdjustmentRow[]>;
}

/** Stops where a student's days late depend on which of the zones with the deadline's offset is meant. */
export function requireKnownClocks({ submissions, adjustments }: Timed, problemIds: string[], policy: Policy): void {
  const { due, late, zone } = policy;
  if (due === undefined || !late?.percentPerDay || !zone.isFixed) return;
  const problems = problemIds.map((problem) => ({ problem, earned: 1, maxScore: 1 }));
  let alike: Zone[] | undefined;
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
      return applyPolicy(work, { ...policy, zone: other }).penalty;
    };
    // Listing the world's zones takes a while, and most work is nowhere near the end of a day.
    if (penaltyIn(zone, -MOST_CLOCK_CHANGE_MS) === penaltyIn(zone, MOST_CLOCK_CHANGE_MS)) continue;
    alike ??= zone.alikeAt(due);
    const penalty = penaltyIn(zone);
    if (alike.every((other) => penaltyIn(other) === penalty)) continue;
    throw new InputError(
      `The late penalty of ${studentLabel(submission.student)} depends on whether your clocks change near the deadline, which its offset, ${zone.name}, does not say.`,
      'Name your zone in the assignment, as in "timeZone: Europe/Berlin" or "timeZone: America/New_York".',
    );
  }
}
