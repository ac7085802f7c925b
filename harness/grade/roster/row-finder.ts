import type { StudentSubmission } from '../intake/submission.ts';
import { PLATFORMS, platformCalled } from '../platforms/table.ts';
import type { Roster, RosterStudent } from './roster.ts';
import { firstFound, indexBy, indexRoster, sharesAWord } from './roster-index.ts';

/** Finds the rows that a submission could belong to. More than one is no match. */
export function rowFinder(
  roster: Roster,
  submissions: StudentSubmission[],
): (submission: StudentSubmission) => RosterStudent[] {
  const index = indexRoster(roster, platformCalled(roster.platform)?.ids === 'own-numbers');
  const byLine = indexBy(roster.students, ({ row }) => [String(row.line)]);
  const ownFinders = new Map(
    PLATFORMS.map((platform) => {
      const own = submissions.filter(({ account }) => account?.platform === platform.id);
      return [platform.id, platform.rowFinder?.(index, own)];
    }),
  );
  const unlabelledNames = submissions.flatMap(({ student, account }) => (account ? [] : student.name));
  const unlabelledFinders = PLATFORMS.flatMap(
    (platform) => platform.unlabelledRowFinder?.(index, unlabelledNames) ?? [],
  );

  return (submission) => {
    const { student, account, rosterLine } = submission;
    if (rosterLine !== undefined) return byLine(String(rosterLine));
    if (account?.id === null) return [];
    const ownFinder = account && ownFinders.get(account.platform);
    if (ownFinder) return ownFinder(submission);
    // With the platform's own ids on both sides, a namesake under another id is another person.
    if (account && account.platform === roster.platform) return index.byId(account.id);
    // Elsewhere a platform's number may equal an unrelated one, so the name has to bear it out.
    const isLogin = !account || platformCalled(account.platform)?.ids === 'usernames';
    const logins = index
      .byLogin(account?.id ?? student.name)
      .filter(({ name }) => isLogin || (!roster.platform && sharesAWord(name, student.name)));
    const names = index.byName(student.name);
    if (logins.length === 0)
      return account ? names : firstFound(...unlabelledFinders.map((find) => find(student.name)), names);
    const agreed = logins.filter((each) => names.length === 0 || names.includes(each));
    return agreed.length > 0 ? agreed : [...logins, ...names];
  };
}
