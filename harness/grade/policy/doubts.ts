// What could change a student's score, and only the teacher can settle. Until then there is none.
import type { Student, StudentResult } from '../../model/grade.ts';
import { theOption } from '../../model/phrase.ts';
import { listed } from '../../model/text.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { MOST_DAYS_FROM_DUE, type Policy, type PolicyScores, settingOf } from './policy.ts';
import type { AdjustmentRow } from './read-adjustments.ts';

export interface StudentEvidence {
  student: Student;
  /** Absent for someone who handed nothing in. */
  submission?: StudentSubmission;
  results: StudentResult[];
  adjustments: AdjustmentRow[];
  /** As the roster has it, from a platform that says there whether work was late. */
  platformStatus?: string;
  /** Source files that no problem took or used. */
  strays: string[];
}

type Doubt = (
  evidence: StudentEvidence,
  scores: PolicyScores,
  policy: Policy,
) => { cause: string; fix: string } | undefined;

const isScoredByHand = (adjustments: AdjustmentRow[], problem: string): boolean =>
  settingOf(adjustments, 'score', problem) !== undefined;

const unknownTime: Doubt = ({ student, submission }, { problems }, { late }) => {
  const isUntimed = problems.some(({ daysLate, rawScore }) => daysLate === undefined && rawScore);
  if (!isUntimed || !late?.percentPerDay || !(student.late || submission?.hasUnreadTime)) return undefined;
  return {
    cause: student.late ? 'Marked late, but no time is known' : 'The hand-in time cannot be read',
    fix: 'Give the time under submitted in the adjustments.',
  };
};

const unknownExtension: Doubt = ({ platformStatus = '', adjustments }, { penalty }) => {
  if (penalty === 0 || !/\bextension\b/i.test(platformStatus) || adjustments.some(({ due }) => due !== undefined))
    return undefined;
  return { cause: 'Late, but the roster shows an extension', fix: 'Give its end under due in the adjustments.' };
};

const absurdTime: Doubt = (_, { problems, penalty }) => {
  const days = Math.max(...problems.map(({ daysLate = 0 }) => daysLate));
  if (penalty === 0 || days <= MOST_DAYS_FROM_DUE) return undefined;
  return {
    cause: `The hand-in time is ${days} days late, which is more likely a wrong date`,
    fix: 'Give the time under submitted in the adjustments, or a score.',
  };
};

const partialAttempt: Doubt = ({ submission, adjustments }, { problems }) => {
  const hasLost = problems.some(
    ({ problem, marks, rawScore, maxScore }) =>
      marks !== 'person' && (rawScore ?? 0) < maxScore && !isScoredByHand(adjustments, problem),
  );
  if (!hasLost || !submission?.superseded?.length) return undefined;
  return {
    cause: `The latest attempt lacks ${listed(submission.superseded)} of an earlier one, and lost points`,
    fix: 'In the download, move what counts into the latest attempt and remove the others, or give a score in the adjustments.',
  };
};

const misnamedAnswer: Doubt = ({ student, results, strays, adjustments }) => {
  const lacking = results.find(({ status, problem }) => status === 'left-out' && !isScoredByHand(adjustments, problem));
  if (!lacking || strays.length === 0) return undefined;
  return {
    cause: `${listed(strays)} may be the answer to ${lacking.problem}`,
    fix: `Grade it with ${theOption('entries', student.id)}=${lacking.problem}:<file>, or give that problem a score in the adjustments.`,
  };
};

export function doubtsAbout(evidence: StudentEvidence, scores: PolicyScores, policy: Policy): string[] {
  if (scores.isOverridden || scores.score === null) return [];
  return [unknownTime, unknownExtension, absurdTime, partialAttempt, misnamedAnswer]
    .flatMap((doubt) => doubt(evidence, scores, policy) ?? [])
    .map(({ cause, fix }) => `${cause}, so there is no score yet. ${fix}`);
}
