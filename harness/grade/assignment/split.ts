// Shares one student's files out among an assignment's problems.
import type { Languages } from '../../compile/languages/table.ts';
import type { Project } from '../../compile/project/project.ts';
import { Survey } from '../../compile/project/survey.ts';
import { listed } from '../../model/text.ts';
import type { EntryChoices } from '../intake/entry-choices.ts';
import type { Submission } from '../intake/submission.ts';
import { claimsOn } from './claims.ts';

export interface Split {
  /** One for each problem. */
  shares: Submission[];
  /** The paths that no pattern took. */
  unclaimed: string[];
}

export interface Splitting {
  patterns: string[];
  languages: Languages;
  choices: EntryChoices;
  signal: AbortSignal;
}

/** Only its own files can start the program. It may still import any other, even another problem's. */
async function projectFor(
  whole: Project,
  own: string[],
  taken: Set<string>,
  { languages, signal }: Splitting,
): Promise<Project> {
  const starts = whole.files.filter(({ key }) => own.includes(key));
  const reached = await new Survey(whole.files, languages, signal).reach(starts);
  const paths = new Set(Array.from(reached.keys(), ({ path }) => path));
  return {
    ...whole,
    eligible: own,
    files: whole.files.filter(({ key, path }) => paths.has(path) || !taken.has(key) || !languages.isRunnable(key)),
  };
}

export async function splitSubmission(submission: Submission, splitting: Splitting): Promise<Split> {
  const { patterns, languages, choices } = splitting;
  const { student, project, files = [], notes } = submission;
  if (!project) return { shares: patterns.map(() => submission), unclaimed: [] };
  const claims = claimsOn(
    files.map(({ path }) => path),
    patterns,
  );
  const scriptsAmong = (paths: string[]): typeof files =>
    files.filter(({ path }) => paths.includes(path) && languages.isRunnable(path));
  const unclaimedBy = (): string[] =>
    files.map(({ path }) => path).filter((path) => !claims.some((own) => own.includes(path)));
  // --entry may point at a misnamed file, where only one problem lacks its answer.
  const [lacking, ...othersLacking] = claims.filter((own) => scriptsAmong(own).length === 0);
  if (lacking && othersLacking.length === 0)
    lacking.push(...(choices.pick(student.id, scriptsAmong(unclaimedBy()))?.paths ?? []));

  const taken = new Set(claims.flat());
  const unjudged = (note: string, status: Submission['status']): Submission => ({
    ...submission,
    project: undefined,
    status,
    notes: [...notes, note],
  });
  const shareOf = async (own: string[], pattern: string): Promise<Submission> => {
    // With nothing recognised, the student has more likely missed the naming rule than done no work.
    if (scriptsAmong([...taken]).length === 0)
      return unjudged(`No program matches ${patterns.join(' or ')}.`, 'no-solution');
    if (own.length === 0) return unjudged(`No file matches ${pattern}.`, 'left-out');
    if (scriptsAmong(own).length === 0) return unjudged(`No program among ${listed(own)}.`, 'no-solution');
    const chosen = choices.pick(student.id, scriptsAmong(own));
    const share = { ...(await projectFor(project, own, taken, splitting)), named: chosen?.paths };
    return { ...submission, project: share, versions: chosen?.isPersonal ? [] : submission.versions };
  };
  const shares: Submission[] = [];
  for (const [index, own] of claims.entries()) shares.push(await shareOf(own, patterns[index] as string));
  return { shares, unclaimed: unclaimedBy() };
}
