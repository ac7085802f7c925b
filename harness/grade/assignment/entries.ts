// In an assignment, `--entry <student>=<problem>:<file>` also says which problem a file answers.
import { EntryChoices } from '../intake/entry-choices.ts';
import type { StudentSubmission } from '../intake/submission.ts';

export class AssignmentEntries {
  /** Those that name no problem, and so choose among the files that one already has. */
  readonly general: EntryChoices;
  readonly byProblem: EntryChoices[];

  constructor(values: string[], students: string[], problems: string[]) {
    const problemIn = (value: string): string | undefined => problems.find((id) => value.includes(`=${id}:`));
    const choicesFor = (problem?: string): EntryChoices =>
      new EntryChoices(
        values
          .filter((value) => problemIn(value) === problem)
          .map((value) => (problem === undefined ? value : value.replace(`=${problem}:`, '='))),
        students,
      );
    this.general = choicesFor();
    this.byProblem = problems.map(choicesFor);
  }

  /** `unclaimed` has, for each submission, the files that no problem took. Those are offered with a problem's name. */
  checkAllUsed(submissions: StudentSubmission[], unclaimed: string[][]): void {
    for (const choices of this.byProblem) choices.checkAllUsed(submissions);
    this.general.checkAllUsed(
      submissions.map((submission, index) => ({
        ...submission,
        scripts: submission.scripts?.map((path) => (unclaimed[index]?.includes(path) ? `<problem>:${path}` : path)),
      })),
    );
  }
}
