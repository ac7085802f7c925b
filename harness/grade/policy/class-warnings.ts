import type { StudentMark } from '../../model/marks.ts';
import { plural } from '../../model/text.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { PLATFORMS } from '../platforms/table.ts';
import type { Roster } from '../roster/roster.ts';
import type { Policy } from './policy.ts';
import type { AdjustmentRow } from './read-adjustments.ts';

export interface MarkedClass {
  marks: StudentMark[];
  submissions: StudentSubmission[];
  adjustments: AdjustmentRow[];
  roster?: Roster;
}

/** Where the policy may not be doing what the teacher thinks. */
export function policyWarnings(
  { marks, submissions, adjustments, roster }: MarkedClass,
  { late }: Pick<Policy, 'late'>,
): string[] {
  const present = new Set(submissions.map(({ student }) => student.id));
  const untimed = marks.filter(
    ({ id, score, problems }) =>
      present.has(id) && score !== null && problems.some(({ daysLate }) => daysLate === undefined),
  );
  const platforms = PLATFORMS.filter(
    ({ id }) => roster?.platform === id || submissions.some(({ account }) => account?.platform === id),
  );
  const rescaled = marks.find(({ gradebook, maxScore }) => gradebook && gradebook.maxScore !== maxScore);
  const has = (...keys: (keyof AdjustmentRow)[]): boolean =>
    adjustments.some((row) => keys.some((key) => row[key] !== undefined));
  const warnings = [
    late &&
      untimed.length > 0 &&
      `No time is known for ${untimed.length} of ${plural(present.size, 'submission')}, so no late penalty could apply there.`,
    ...platforms.map(({ latePolicyAdvice }) => late && latePolicyAdvice),
    !late &&
      has('due', 'submitted') &&
      'The times in the adjustments change no score, since no late policy is set. An assignment.yaml can set one.',
    rescaled &&
      has('score', 'add') &&
      `Adjustments are in points out of ${rescaled.maxScore}, and are scaled with the rest to the roster's ${rescaled.gradebook?.maxScore}.`,
  ];
  return warnings.filter((warning) => typeof warning === 'string');
}
