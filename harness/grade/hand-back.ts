// Which students' pages the course platform can deliver, and under what names.
import { groupBy } from '../model/collections.ts';
import type { HandBack } from '../model/hand-back.ts';
import type { ClassList } from './class-list.ts';
import type { StudentSubmission } from './intake/submission.ts';
import { PLATFORMS } from './platforms/table.ts';
import type { Roster } from './roster/roster.ts';
import { idKey } from './roster/roster-index.ts';

/** Two submissions have one id, or the platform's own roster gives it to a row that this one was not matched with. */
function doubtsIn(own: StudentSubmission[], roster: Roster | undefined): (submission: StudentSubmission) => boolean {
  const keyOf = ({ account, student }: StudentSubmission): string => idKey(account?.id ?? student.id);
  const [submissions, rows] = [groupBy(own, keyOf), groupBy(roster?.students ?? [], ({ id }) => idKey(id))];
  return (submission) =>
    submissions.get(keyOf(submission))?.length !== 1 ||
    (rows.get(keyOf(submission)) ?? []).some((row) => row !== roster?.matches?.get(submission.student.id));
}

/** Undefined unless most of the class came from a platform that takes feedback in bulk. */
export function planHandBack(
  { submissions, absent }: Pick<ClassList, 'submissions' | 'absent'>,
  roster?: Roster,
  teams?: boolean,
): HandBack | undefined {
  const byPlatform = groupBy(submissions, ({ account }) => account?.platform);
  const platform = PLATFORMS.find(
    ({ id, feedback }) => feedback && (byPlatform.get(id)?.length ?? 0) * 2 >= submissions.length,
  );
  if (!platform?.feedback) return undefined;
  const isInDoubt = doubtsIn(byPlatform.get(platform.id) ?? [], roster?.platform === platform.id ? roster : undefined);
  const handBack: HandBack = { platform: platform.id, pages: [], missed: [] };
  for (const submission of submissions) {
    const { student, account, returnName, team } = submission;
    const miss = (reason: string): number => handBack.missed.push({ id: student.id, reason });
    const obstacle = platform.feedback.obstacle?.(submission, roster, teams);
    if (account?.platform !== platform.id) miss(`not named by ${platform.name}`);
    else if (!returnName) miss(team ? "a group's work" : platform.feedback.whyNameless);
    else if (isInDoubt(submission)) miss("the id may be someone else's");
    else if (obstacle) miss(obstacle);
    else handBack.pages.push({ id: student.id, name: returnName });
  }
  // A page answers an upload, and they made none.
  handBack.missed.push(...absent.map(({ id }) => ({ id, reason: 'nothing handed in' })));
  return handBack;
}
