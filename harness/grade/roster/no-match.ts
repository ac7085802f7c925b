import { InputError } from '../../model/errors.ts';
import { studentLabel } from '../../model/grade.ts';
import { theOption } from '../../model/phrase.ts';
import { clip, listed } from '../../model/text.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { platformCalled } from '../platforms/table.ts';
import type { Roster } from './roster.ts';
import { tidyCell } from './sheet.ts';

const IF_GROUPS = "If the work is groups', add a column Group to the roster, with each student's group.";

const some = (texts: string[]): string =>
  listed(
    texts.map((text) => `"${clip(text, 40)}"`),
    3,
  );

function likelyCause(roster: Roster, submissions: StudentSubmission[]): string {
  const { sheet } = roster;
  const platform = platformCalled(submissions.find(({ account }) => account)?.account?.platform);
  const unknown = sheet.header.cells.map(tidyCell).filter((heading, index) => heading && !sheet.fields[index]);
  if (submissions.every(({ account }) => account?.id === null)) {
    return `The download hides who the students are. Download it again with their names, or leave out ${theOption('roster')}.`;
  }
  if (platform && platform.id === roster.platform) {
    const usual = 'The ids differ, so the two are probably from different courses or sections. Download both again.';
    return `${platform.gradebook?.mismatchAdvice?.(roster) ?? usual} ${IF_GROUPS}`;
  }
  if (!roster.platform && unknown.length > 0) {
    return `Its headings may be in another language: ${some(unknown)} are not known. Export it in English, or head the column that has the submissions' names ID, Username, Email or Name.`;
  }
  if (platform) {
    return `The submissions are named as by ${platform.name}. Give the roster from there, or ${theOption('layout', 'plain')} if they are not.`;
  }
  return "Check that it is this class's roster. Name each submission by an id, username, email address or name in it.";
}

/** Grading would end with an upload that holds no mark. */
export function nobodyMatches(roster: Roster, submissions: StudentSubmission[]): InputError {
  const given = some(submissions.map(({ student }) => studentLabel(student)));
  const known = some(roster.students.map(({ id, logins, name }) => id || logins[0] || name));
  return new InputError(
    'bad-file',
    `No submission matches a row of ${roster.file}. The submissions are ${given}; it lists ${known}.`,
    likelyCause(roster, submissions),
  );
}
