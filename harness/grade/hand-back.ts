// Which students' pages the course platform can deliver, and under what names.
import { groupBy } from '../model/collections.ts';
import type { HandBack } from '../model/hand-back.ts';
import type { ClassList } from './class-list.ts';
import { PLATFORM_NAMES } from './intake/layout.ts';
import type { StudentSubmission } from './intake/submission.ts';
import { idKey } from './roster/lookup.ts';
import type { Roster } from './roster/roster.ts';

const PLATFORMS = ['canvas', 'moodle'] as const;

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
  const platform = PLATFORMS.find((each) => (byPlatform.get(each)?.length ?? 0) * 2 >= submissions.length);
  if (!platform) return undefined;
  const isInDoubt = doubtsIn(byPlatform.get(platform) ?? [], roster?.kind === platform ? roster : undefined);
  const handBack: HandBack = { platform, pages: [], missed: [] };
  for (const submission of submissions) {
    const { student, account, returnName, team } = submission;
    const miss = (reason: string): number => handBack.missed.push({ id: student.id, reason });
    if (account?.platform !== platform) miss(`not named by ${PLATFORM_NAMES[platform]}`);
    else if (!returnName && team) miss("a group's work");
    else if (!returnName)
      miss(platform === 'canvas' ? 'no uploaded file to answer' : 'no id of its own in the download');
    else if (isInDoubt(submission)) miss("the id may be someone else's");
    // Moodle looks a group's id up among the students' ids, and only a roster shows which kind a download has.
    else if (platform === 'moodle' && teams !== false && !roster?.matches?.has(student.id))
      miss("the id could be a group's; give the worksheet as --roster, or --no-teams");
    else handBack.pages.push({ id: student.id, name: returnName });
  }
  // Canvas has no upload of theirs to answer, and Moodle would take their id for a group's in a team assignment.
  handBack.missed.push(...absent.map(({ id }) => ({ id, reason: 'nothing handed in' })));
  return handBack;
}
