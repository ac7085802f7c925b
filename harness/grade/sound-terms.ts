import type { Prepared } from '../judge/rules.ts';
import type { PartRecord } from '../model/marks.ts';
import { roundPoints, standingOf } from '../model/score.ts';
import type { Assignment } from './assignment/assignment.ts';
import type { ClassList } from './class-list.ts';
import type { ReadClassOptions } from './intake/read-class.ts';
import { checkAdjustments } from './policy/check-adjustments.ts';
import { absurdLateness, requireKnownTimes } from './policy/known-times.ts';
import type { Policy } from './policy/policy.ts';

/** Refuses, before any judging, adjustments and times that would give marks that nobody meant. */
export function requireSoundTerms(
  list: ClassList & Pick<ReadClassOptions, 'roster'>,
  problems: Prepared[],
  policy: Policy,
  parts: PartRecord[],
  fail?: Assignment['fail'],
): void {
  const worths =
    parts.length > 0
      ? parts.map(({ points }) => points)
      : problems.map((each) => standingOf(each, each.cases, []).maxScore);
  const total = roundPoints(worths.reduce((sum, points) => sum + points));
  for (const own of list.adjustments.values()) checkAdjustments(own, parts, total, policy);
  const daysLate = absurdLateness(list, policy);
  if (daysLate)
    fail?.(['due'], `by this deadline, all of the work is at least ${daysLate} days late.`, 'Check its year.');
  requireKnownTimes(
    list,
    parts.map(({ problem }) => problem),
    policy,
  );
}
