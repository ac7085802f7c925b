// A download names a group's work after the group. It adds the group's id, which may also be some student's, or else
// one member's.
import { groupBy, uniqueIds } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import { studentLabel } from '../../model/grade.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import type { HandIn } from '../intake/hand-in.ts';
import { platformCalled } from '../platforms/table.ts';
import type { Roster, RosterStudent } from './roster.ts';
import { isSameName, nameKey } from './roster-index.ts';
import { rowFinder } from './row-finder.ts';

interface Team {
  name: string;
  members: RosterStudent[];
}

const IF_OWN = phrase`If the work is each student's own, give ${theOption('teams', false)}.`;

function teamsByKey({ students }: Roster): Map<string, Team[]> {
  const places = students.flatMap((student) => [...new Set(student.groups)].map((name) => ({ name, student })));
  const teams = Array.from(
    groupBy(places, ({ name }) => name),
    ([name, own]) => ({ name, members: own.map(({ student }) => student) }),
  );
  return groupBy(
    teams.filter(({ name }) => nameKey(name)),
    ({ name }) => nameKey(name),
  );
}

/** A download may have no name, and under blind marking it has the word that the roster puts before the number. */
function isNamedFor({ id, name, logins }: RosterStudent, { student }: HandIn): boolean {
  const isBlind = logins.some((login) => nameKey(login) === nameKey(student.name + id));
  return isBlind || student.name === student.id || isSameName(name, student.name);
}

function membersHandIn(member: RosterStudent, id: string, handIn: HandIn, { platform }: Roster): HandIn {
  const { student, account, returnName } = handIn;
  const isSamePlatform = account !== undefined && account.platform === platform;
  const isFiledUnder = isSamePlatform && platformCalled(platform)?.filesGroupUnderMember && account.id === member.id;
  return {
    ...handIn,
    student: { ...student, id, name: member.name || id },
    account: isSamePlatform ? { ...account, id: member.id } : account,
    team: student.id,
    rosterLine: member.row.line,
    returnName: isFiledUnder ? returnName : undefined,
  };
}

/** One hand-in for each member of a group that the roster shows. `declared` is what the teacher said with --teams. */
export function withTeamsSpread(handIns: HandIn[], roster: Roster, declared?: boolean): HandIn[] {
  if (declared === false) return handIns;
  const { file, students } = roster;
  const platform = platformCalled(roster.platform);
  const [teams, rowsOf] = [teamsByKey(roster), rowFinder(roster, handIns)];

  function teamOf(handIn: HandIn): Team | undefined {
    const { student, account } = handIn;
    // A manifest has listed each member already.
    if (platformCalled(account?.platform)?.manifest) return undefined;
    const [row] = rowsOf(handIn);
    const isById = platform?.ids === 'own-numbers' && account?.platform === platform.id;
    const isOwn = row !== undefined && (!isById || isNamedFor(row, handIn));
    const alike = (teams.get(nameKey(student.name)) ?? []).filter(
      ({ members }) => !(isById && platform?.filesGroupUnderMember && row) || members.includes(row),
    );
    const team = alike.length > 1 ? alike.find(({ name }) => name === student.name) : alike[0];
    if (team && isOwn && !declared)
      throw new InputError(
        'ambiguous',
        `${studentLabel(student)} could be the group "${team.name}", or the student on line ${row.row.line} of ${file}.`,
        phrase`If the work is groups', give ${theOption('teams')}. ${IF_OWN}`,
      );
    // Where the id is a member's in any case, if nobody is left without work, no mark can go astray.
    const isHarmless = platform?.filesGroupUnderMember && handIns.length >= students.length;
    if (team || !row || isOwn || isHarmless) return team;
    throw new InputError(
      'ambiguous',
      `${studentLabel(student)} may be a group: ${file} has that id for "${row.name}", and shows no such group.`,
      phrase`If it is, add a column Group to the roster, with each student's group. ${IF_OWN}`,
    );
  }

  const found = handIns.map((handIn) => ({ handIn, team: teamOf(handIn) }));
  const unique = uniqueIds(found.flatMap(({ handIn, team }) => (team ? [] : handIn.student.id)));
  return found.flatMap(
    ({ handIn, team }) =>
      team?.members.map((member) =>
        membersHandIn(member, unique(member.id || member.logins[0] || member.name), handIn, roster),
      ) ?? handIn,
  );
}
