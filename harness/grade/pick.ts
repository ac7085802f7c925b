import { codeOf, type Source } from '../compile/source.ts';
import { type ChoiceOptions, chooseProgram } from '../judge/choose.ts';
import type { Judge } from '../judge/judge.ts';
import type { Status } from '../model/grade.ts';
import { byName, listed } from '../model/text.ts';
import { TooLarge } from '../project/source-of.ts';
import type { StudentSubmission } from './intake/submission.ts';
import type { Particulars } from './student-result.ts';

/** A student's program, or the status that says why there is none to judge. */
export interface Picked extends Particulars {
  source?: Source;
  status?: Status;
}

export async function pickProgram(
  judge: Judge,
  submission: StudentSubmission,
  options: ChoiceOptions,
): Promise<Picked> {
  const { student, project, status, notes, versions = [], missingEntry } = submission;
  if (!project) return { student, notes, status };
  try {
    const choice = await chooseProgram(judge, project, { ...options, missingEntry });
    if (!choice.source && choice.candidates.length === 0)
      return { student, notes: [...notes, ...choice.notes], status: 'no-solution' };
    const paths = choice.candidates ?? codeOf(choice.source).map(({ path }) => path);
    // The samples cannot say which upload was meant.
    const doubtful = versions.filter((each) => each.some((path) => paths.includes(path)));
    if (choice.source && doubtful.length === 0) return { student, notes, source: choice.source };
    const remarks = doubtful.map((each) => `${listed(each)} may be versions of one file.`);
    const candidates =
      choice.candidates ??
      doubtful.find((each) => each.includes(paths[0] as string))?.sort(byName) ??
      paths.slice(0, 1);
    return {
      student,
      notes: [...notes, ...(choice.source ? [] : choice.notes), ...remarks],
      status: 'ambiguous',
      candidates,
    };
  } catch (error) {
    if (judge.signal.aborted) return { student, notes };
    if (error instanceof TooLarge) return { student, notes: [error.message, ...notes], status: 'unreadable' };
    throw error;
  }
}
