import type { Languages } from '../../compile/languages/table.ts';
import { memo } from '../../model/collections.ts';
import type { Split } from '../assignment/split.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import type { Adjustment, Policy } from '../policy/policy.ts';
import { lastMomentFor } from './deadline.ts';
import { rewind } from './rewind.ts';

export interface SplitWork {
  submissions: StudentSubmission[];
  /** For each submission. */
  splits: Split[];
}

export interface Rewinding {
  problemIds: string[];
  /** By student id. */
  adjustments: Map<string, Adjustment[]>;
  policy: Policy;
  split(submission: StudentSubmission): Promise<Split>;
  languages: Languages;
  signal: AbortSignal;
}

/** An extension may be for one problem, so each problem has its own commit. */
export async function classAtDeadline(submissions: StudentSubmission[], rewinding: Rewinding): Promise<SplitWork> {
  const { problemIds, adjustments, policy, split, signal } = rewinding;
  const work: SplitWork = { submissions: [], splits: [] };
  for (const submission of submissions) {
    signal.throwIfAborted();
    const versions = new Map<number, Promise<{ whole: StudentSubmission; parts: Split }>>();
    const versionAt = (moment: number): Promise<{ whole: StudentSubmission; parts: Split }> =>
      memo(versions, moment, async () => {
        const whole = await rewind(submission, moment, rewinding);
        return { whole, parts: await split(whole) };
      });
    const moments = problemIds.map((id) => lastMomentFor(id, adjustments.get(submission.student.id) ?? [], policy));
    const shares: StudentSubmission[] = [];
    for (const [index, moment] of moments.entries())
      shares.push((await versionAt(moment)).parts.shares[index] as StudentSubmission);
    const latest = await versionAt(Math.max(...moments));
    const submittedFor = new Map(problemIds.map((id, index) => [id, shares[index]?.submitted]));
    // What belongs to no one problem is held to the student's own deadline, and so takes the earliest commit's time.
    const { submitted } = (await versionAt(Math.min(...moments))).whole;
    work.submissions.push({ ...latest.whole, submitted, submittedFor });
    work.splits.push({ shares, unclaimed: latest.parts.unclaimed });
  }
  return work;
}
