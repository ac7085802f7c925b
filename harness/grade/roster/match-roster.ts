import { groupBy, uniqueIds } from '../../model/collections.ts';
import { type Student, studentLabel } from '../../model/grade.ts';
import type { Submission } from '../intake/submission.ts';
import { lookUpIn } from './lookup.ts';
import type { Roster, RosterStudent } from './roster.ts';

export interface RosterMatch {
  /** All of them, matched or not, in the same order and with the same ids. */
  submissions: Submission[];
  /** On the roster, with no submission. Their ids differ from every submission's. */
  absent: Student[];
  warnings: string[];
}

/** Pairs submissions with the roster's rows wherever there is no doubt, and records the pairs for `fillRoster`. */
export function matchRoster(roster: Roster, submissions: Submission[]): RosterMatch {
  const lookUp = lookUpIn(roster);
  const claims = submissions.map((submission) => ({ submission, students: lookUp(submission) }));
  const claimsOn = groupBy(claims, ({ students }) => (students.length === 1 ? students[0] : undefined));
  const matches = new Map<string, RosterStudent>();
  const warnings: string[] = [];

  const matched = claims.map(({ submission, students }): Submission => {
    const { student, notes } = submission;
    const [row] = students.length === 1 ? students : [];
    const rivals = (row && claimsOn.get(row)) ?? [];
    // Even a match by id yields to a rival: a file that the teacher added by hand may be the one that counts.
    if (row && rivals.length === 1) {
      matches.set(student.id, row);
      return { ...submission, student: { ...student, name: row.name || student.name, late: student.late || row.late } };
    }
    const lines = students.map((each) => each.row.line).join(' and ');
    let fault = students.length === 0 ? 'is not on the roster' : `could be on lines ${lines} of the roster`;
    if (row) fault = `is one of ${rivals.length} submissions for line ${lines} of the roster`;
    warnings.push(`${studentLabel(student)} ${fault}, so no score was entered there.`);
    return { ...submission, notes: [...notes, `This submission ${fault}.`] };
  });

  roster.matches = matches;
  const unique = uniqueIds(submissions.map(({ student }) => student.id));
  const absent = roster.students
    .filter((row) => !claimsOn.has(row))
    .map((row) => {
      const known = row.id || row.logins[0] || row.name;
      const id = unique(known);
      // The teacher may give a mark to someone who handed nothing in.
      matches.set(id, row);
      return { id, name: row.name || known, late: false };
    });
  return { submissions: matched, absent, warnings };
}
