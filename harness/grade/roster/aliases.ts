import type { Roster } from './roster.ts';

/** Gives every id, username and email address that the roster has for a student. */
export function aliasesIn(roster: Roster | undefined): (studentId: string) => string[] {
  const matches = roster?.matches;
  return (studentId) => {
    const row = matches?.get(studentId);
    return row ? [row.id, ...row.logins].filter(Boolean) : [];
  };
}
