// Shares one student's files out among an assignment's problems.
import type { Languages } from '../../compile/languages/table.ts';
import { mayBeModule } from '../../course/module-names.ts';
import { listed } from '../../model/text.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import { platformCalled } from '../platforms/table.ts';
import { claimsOn } from './claims.ts';
import type { AssignmentEntries } from './entries.ts';
import { shareOfProject } from './share.ts';

export interface Split {
  /** One for each problem. */
  shares: StudentSubmission[];
  /** The paths that no pattern took. */
  unclaimed: string[];
}

export interface SplitOptions {
  patterns: string[];
  /** For each problem, what its test files import from a submission. */
  modules: string[][];
  languages: Languages;
  entries: Pick<AssignmentEntries, 'general' | 'byProblem'>;
  signal: AbortSignal;
}

/** A platform may number a second upload, but the number in exercise-2.py may be the student's. It counts where the rest fits no pattern. */
function claimsAmong({ account, files = [], versions = [] }: StudentSubmission, patterns: string[]): string[][] {
  const withoutSuffix = platformCalled(account?.platform)?.labels?.withoutUploadSuffix;
  const numbered = new Set(versions.flat());
  const names = files.map(({ path, downloadedAs = path }) => {
    const plain = withoutSuffix && numbered.has(path) ? withoutSuffix(path) : path;
    return plain === downloadedAs || claimsOn([plain], patterns).flat().length > 0 ? plain : downloadedAs;
  });
  return claimsOn(names, patterns).map((own) =>
    files.flatMap(({ path }, index) => (own.includes(names[index] as string) ? path : [])),
  );
}

export async function splitSubmission(submission: StudentSubmission, splitting: SplitOptions): Promise<Split> {
  const { patterns, modules, languages, entries } = splitting;
  const { student, project, files = [], versions = [], notes } = submission;
  if (!project) return { shares: patterns.map(() => submission), unclaimed: [] };
  const claims = claimsAmong(submission, patterns);
  const scriptsAmong = (paths: string[]): typeof files =>
    files.filter(({ path }) => paths.includes(path) && languages.isRunnable(path));
  const unclaimedBy = (): string[] =>
    files.map(({ path }) => path).filter((path) => !claims.some((own) => own.includes(path)));
  const scripts = files.filter(({ path }) => languages.isRunnable(path));
  const assigned = entries.byProblem.map((choices) => choices.pick(student.id, scripts));
  for (const [index, own] of claims.entries()) own.push(...(assigned[index]?.paths ?? []));
  // Tests say what their solution is called, which need not be what their problem is.
  const strays = unclaimedBy();
  for (const [index, own] of claims.entries())
    if (scriptsAmong(own).length === 0)
      own.push(...strays.filter((path) => modules[index]?.some((id) => mayBeModule(id, path))));
  // --entry may point at a misnamed file, where only one problem lacks its answer.
  const [lacking, ...othersLacking] = claims.filter((own) => scriptsAmong(own).length === 0);
  if (lacking && othersLacking.length === 0)
    lacking.push(...(entries.general.pick(student.id, scriptsAmong(unclaimedBy()))?.paths ?? []));

  const taken = new Set(claims.flat());
  const unjudged = (note: string, status: StudentSubmission['status']): StudentSubmission => ({
    ...submission,
    project: undefined,
    status,
    notes: [...notes, note],
  });
  const shareOf = async (own: string[], index: number): Promise<StudentSubmission> => {
    // With nothing recognised, the student has more likely missed the naming rule than done no work.
    if (scriptsAmong([...taken]).length === 0)
      return unjudged(`No program matches ${patterns.join(' or ')}.`, 'no-solution');
    if (own.length === 0) return unjudged(`No file matches ${patterns[index]}.`, 'left-out');
    if (scriptsAmong(own).length === 0) return unjudged(`No program among ${listed(own)}.`, 'no-solution');
    const chosen = assigned[index] ?? entries.general.pick(student.id, scriptsAmong(own));
    const claim = { own, taken, modules: modules[index] ?? [] };
    const share = { ...(await shareOfProject(project, claim, splitting)), named: chosen?.paths };
    const rivals = versions.map((each) => each.filter((path) => own.includes(path))).filter(({ length }) => length > 1);
    return { ...submission, project: share, versions: chosen?.isPersonal ? [] : rivals };
  };
  const shares: StudentSubmission[] = [];
  for (const [index, own] of claims.entries()) shares.push(await shareOf(own, index));
  return { shares, unclaimed: unclaimedBy() };
}
