// Which of a clone's commits was the last in time.
import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { type Commit, type GitHistory, latestOf } from '../intake/git-history.ts';
import { type Adjustment, type Policy, settingOf } from '../policy/policy.ts';

export function requireDeadline(policy: Policy | undefined): void {
  if (policy?.due === undefined)
    throw new InputError(
      'bad-usage',
      phrase`${theOption('atDeadline')} needs a deadline.`,
      'Grade an assignment.yaml that has one, as in "due: 2026-03-01 23:59".',
    );
  if (policy.zone.kind === 'unset')
    throw new InputError(
      'ambiguous',
      "Which commits are in time depends on the deadline's time zone, which neither the assignment nor this machine names.",
      'Name your zone in the assignment, as in "timeZone: Europe/Berlin" or "timeZone: America/New_York".',
    );
}

/** The last moment at which one student's work on a problem is in time, with their extension and the grace. */
export function lastMomentFor(problem: string, adjustments: Adjustment[], { due, late }: Partial<Policy>): number {
  const own = settingOf(adjustments, 'due', problem) ?? settingOf(adjustments, 'due') ?? due ?? Infinity;
  return own + (late?.graceMinutes ?? 0) * 60_000;
}

export interface CommitInTime {
  commit: Commit;
  /** Those that were in time too, but on a branch that joined this commit's only later. */
  unmerged: Commit[];
}

/**
 * The latest commit in time that holds all that the branch itself then had. The latest of all could be a bot's, made
 * beside the student's work and merged with it afterwards.
 */
export async function lastCommitBy(history: GitHistory, lastMoment: number): Promise<CommitInTime | undefined> {
  const isInTime = ({ time }: Commit): boolean => Date.parse(time) <= lastMoment;
  const onBranch = (await history.commits(['--first-parent', 'HEAD'])).find(isInTime);
  const later = await history.commits(onBranch ? ['--ancestry-path', `${onBranch.id}..HEAD`] : ['HEAD']);
  const commit = latestOf(later.filter(isInTime)) ?? onBranch;
  return commit && { commit, unmerged: (await history.commits([`${commit.id}..HEAD`])).filter(isInTime) };
}
