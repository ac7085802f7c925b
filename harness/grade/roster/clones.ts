import { groupBy } from '../../model/collections.ts';
import type { RosterStudent } from './roster.ts';

/** Every way to read a name as `<assignment>-<username>`. Either part may hold hyphens. */
function splitsOf(name: string): { prefix: string; username: string }[] {
  const lower = name.toLowerCase();
  return Array.from(lower.matchAll(/-/g), ({ index }) => ({
    prefix: lower.slice(0, index + 1),
    username: lower.slice(index + 1),
  }));
}

/**
 * Finds the rows for a repository that GitHub Classroom named. The assignment is the prefix that most of the class has,
 * and that leaves the most usernames of the roster.
 */
export function lookUpClones(students: RosterStudent[], names: string[]): (name: string) => RosterStudent[] {
  const owners = groupBy(
    students.flatMap((student) => student.usernames.map((username) => ({ student, username }))),
    ({ username }) => username.toLowerCase(),
  );
  const shared = [...groupBy(names.flatMap(splitsOf), ({ prefix }) => prefix)]
    .filter(([, splits]) => splits.length > names.length / 2)
    .map(([prefix, splits]) => ({ prefix, known: splits.filter(({ username }) => owners.has(username)).length }));
  const most = Math.max(...shared.map(({ known }) => known));
  const prefixes = shared.filter(({ known }) => known === most).map(({ prefix }) => prefix);
  return (name) => {
    const splits = splitsOf(name).filter(({ prefix }) => prefixes.includes(prefix));
    return [...new Set(splits.flatMap(({ username }) => owners.get(username) ?? []).map(({ student }) => student))];
  };
}
