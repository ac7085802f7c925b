import { bestMarks } from '../model/grading.ts';
import type { Timing } from '../model/package.ts';
import { hasCases, type ProblemDefinition } from '../model/problem.ts';
import { plural } from '../model/text.ts';
import { examplesOf, isAccepted } from './examples.ts';
import type { Machine } from './machine.ts';
import { type Measurement, measure } from './measure.ts';

export function derivedLimitMs(slowestMs: number, { multiplier, resolutionMs }: Timing): number {
  return Math.max(1, Math.ceil((slowestMs * multiplier) / resolutionMs - 1e-9)) * resolutionMs;
}

function timeNotice(timeMs: number, { slowest }: Measurement, { multiplier, resolutionMs }: Timing): string {
  const basis = slowest
    ? `${slowest.submission} took ${slowest.cpuMs} ms on ${slowest.case}, times ${multiplier}, rounded up to a multiple of ${resolutionMs / 1000} s`
    : 'a default, since the package gives none and no accepted submission passes here';
  return `The time limit is ${timeMs / 1000} s: ${basis}. --time-limit sets another.`;
}

/**
 * Fills in what a package leaves to be measured on its example submissions: the time limit, and full marks where
 * scores are unbounded. Any other problem, and one that has been through here, comes back as it is.
 */
export async function calibrate<P extends ProblemDefinition>(
  machine: Machine,
  problem: P,
  onMeasure?: () => void,
): Promise<P> {
  const rules = problem.package;
  if (!rules || !hasCases(problem)) return problem;
  const { timing } = rules;
  const lacksMaximum = rules.isScored && !rules.bestKnown && !Number.isFinite(bestMarks(rules.grading).get('')?.score);
  if (!timing.isPending && !lacksMaximum) return problem;
  const examples = await examplesOf(
    machine,
    problem,
    (each) => isAccepted(each) || each.requirements.some(({ bounds }) => bounds === 'lower'),
  );
  const found = await measure(machine, problem, rules, examples, onMeasure);
  const timeMs =
    timing.isPending && found.slowest ? derivedLimitMs(found.slowest.cpuMs, timing) : problem.limits.timeMs;
  const unrunnable = examples.filter(({ obstacle }) => obstacle).length;
  const leftOut = [
    ...found.failures,
    ...(unrunnable > 0 ? [`${plural(unrunnable, 'submission')} that cannot run here`] : []),
  ];
  const best = found.bestScores[''];
  const fullMarks = best === undefined ? 'shown as 0' : `taken as ${best}, the highest score of an accepted submission`;
  const notices = [
    timing.isPending && timeNotice(timeMs, found, timing),
    lacksMaximum && `Scores are unbounded, so the maximum is ${fullMarks}.`,
    leftOut.length > 0 && `Not measured: ${leftOut.join(', ')}.`,
    !found.isKept && 'The measurement could not be kept, so the next may differ.',
  ];
  return {
    ...problem,
    limits: { ...problem.limits, timeMs },
    package: { ...rules, timing: { ...timing, isPending: false }, bestKnown: found.bestScores },
    notices: [...(problem.notices ?? []), ...notices.filter((notice) => notice !== false)],
  };
}

/** All that the user should be told before trusting a result. */
export function noticesOf({ notices = [], package: rules }: ProblemDefinition): string[] {
  return [...(rules?.flaws ?? []), ...notices];
}
