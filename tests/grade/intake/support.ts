import { readClass } from '../../../harness/grade/intake/read-class.ts';

/** Reads a class. `found` has each student's source paths, entry first, or else their status. */
export async function read(path, ...entries) {
  const { submissions, warnings } = await readClass(await path, { entries });
  const byId = (valueFor) => Object.fromEntries(submissions.map((each) => [each.student.id, valueFor(each)]));
  return {
    warnings,
    students: submissions.map(({ student }) => student),
    of: byId((submission) => submission),
    found: byId(({ status, source }) => status ?? source.files.map((file) => file.path).join(' ')),
    notes: byId(({ notes }) => notes.join(' ')),
  };
}
