import { join } from 'node:path';
import { codeOf } from '../../../harness/compile/source.ts';
import { readClass } from '../../../harness/grade/intake/read-class.ts';
import { pickProgram } from '../../../harness/grade/pick.ts';
import { looseDefinition } from '../../../harness/problem/load-problem.ts';
import { ROOT } from '../../support/cli.ts';

/** Reads a class. `found` has each student's source paths, entry first, or else their status. */
export const read = (path, ...entries) => readWith(path, { entries });

export async function readWith(path, options) {
  const { submissions: handedIn, warnings } = await readClass(await path, options);
  // The problem has no samples, so nothing is judged.
  const [judge, problem] = [
    { signal: new AbortController().signal },
    { ...looseDefinition(join(ROOT, 'nowhere')), languages: {} },
  ];
  const submissions = await Promise.all(
    handedIn.map(async (each) => ({ ...each, ...(await pickProgram(judge, each, { problem })) })),
  );
  const byId = (valueFor) => Object.fromEntries(submissions.map((each) => [each.student.id, valueFor(each)]));
  return {
    warnings,
    students: submissions.map(({ student }) => student),
    of: byId((submission) => submission),
    found: byId(
      ({ status, source }) =>
        status ??
        codeOf(source)
          .map((file) => file.path)
          .join(' '),
    ),
    notes: byId(({ notes, source }) => [...notes, ...(source?.notes ?? [])].join(' ')),
  };
}
