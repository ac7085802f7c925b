// A folder of clones, each named `<assignment>-<username>` as GitHub Classroom names them, and its file of grades.
import { groupBy } from '../../model/collections.ts';
import type { RosterStudent } from '../roster/roster.ts';
import { firstFound, indexBy, type RosterIndex } from '../roster/roster-index.ts';
import type { Platform } from './platform.ts';

/** Every way to read a name as `<assignment>-<username>`. Either part may hold hyphens. */
function splitsOf(name: string): { prefix: string; username: string }[] {
  const lower = name.toLowerCase();
  return Array.from(lower.matchAll(/-/g), ({ index }) => ({
    prefix: lower.slice(0, index + 1),
    username: lower.slice(index + 1),
  }));
}

/** The assignment is the prefix that most of the class has, and that leaves the most usernames of the roster. */
function unlabelledRowFinder({ roster, byName }: RosterIndex, names: string[]): (name: string) => RosterStudent[] {
  const byRepository = indexBy(roster.students, ({ repository }) => [repository.toLowerCase()]);
  const byUsername = indexBy(roster.students, ({ usernames }) => usernames.map((each) => each.toLowerCase()));
  const shared = [...groupBy(names.flatMap(splitsOf), ({ prefix }) => prefix)]
    .filter(([, splits]) => splits.length > names.length / 2)
    .map(([prefix, splits]) => ({
      prefix,
      known: splits.filter(({ username }) => byUsername(username).length > 0).length,
    }));
  const most = Math.max(...shared.map(({ known }) => known));
  const prefixes = shared.filter(({ known }) => known === most).map(({ prefix }) => prefix);
  return (name) => {
    const splits = splitsOf(name).filter(({ prefix }) => prefixes.includes(prefix));
    const owners = new Set(splits.flatMap(({ username }) => byUsername(username)));
    // A folder such as mary-jane is a person's name before it is the assignment mary of the user jane.
    return firstFound(byRepository(name.toLowerCase()), byName(name), [...owners]);
  };
}

export const gitClones: Platform<'git-clones'> = {
  id: 'git-clones',
  name: 'GitHub Classroom',
  headings: {
    username: ['github', 'githubusername'],
    rosterName: ['rosteridentifier'],
    repository: ['studentrepositoryname'],
    submitted: ['submissiontimestamp'],
  },
  unlabelledRowFinder,
};
